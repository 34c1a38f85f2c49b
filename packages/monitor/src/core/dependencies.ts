// A queued job may wait for other sessions to succeed. Its verdict then depends on theirs.
import type { QueueEvidence } from "@lifesign/reconcile";
import type { SessionQuery, SessionRecord } from "@lifesign/store";
import { attemptOf, decisiveAttempt, walkAttempts } from "./attempts.js";
import { detailIfReadable, readDetail } from "./details.js";
import type { Parts } from "./parts.js";

/** The live sessions that may have a process. The store leaves out the jobs that wait, of which there may be thousands. */
export const LIVE_AND_BEGUN = { live: true, exceptState: "queued" } satisfies SessionQuery;

/** True for a job that was not started at once. It may have started since. */
export function wasQueued(record: SessionRecord): boolean {
  return readDetail(record, "putOff").verdict !== "absent";
}

/** True for a job that was queued and whose command has not been seen to start. It may have ended. */
export function wasNeverDequeued(record: SessionRecord): boolean {
  return record.startedAt === null && wasQueued(record);
}

/** True for a queued job that has not ended and whose command has not been seen to start. */
export function awaitsStart(record: SessionRecord): boolean {
  return !record.ending && wasNeverDequeued(record);
}

function dependenciesOf(record: SessionRecord): readonly string[] {
  return (awaitsStart(record) && detailIfReadable(record, "policy")?.after) || [];
}

/** Every stored attempt that one of these records waits on: directly or, unless `directOnly`, through others. */
export function awaitedBy(
  { store }: Parts<"store">,
  records: readonly SessionRecord[],
  directOnly = false,
): Map<string, SessionRecord> {
  const awaited = new Map<string, SessionRecord>();
  const ids = new Set(records.flatMap(dependenciesOf));
  for (const id of ids) {
    for (const { record } of walkAttempts(id, store.sessions.get, "by-policy")) {
      if (!record) continue;
      awaited.set(record.id, record);
      for (const further of directOnly ? [] : dependenciesOf(record)) ids.add(further);
    }
  }
  return awaited;
}

/** The outcomes of the sessions that queued jobs wait on, kept current while sessions are judged oldest first. */
export class DependencyOutcomes {
  readonly #records: Map<string, SessionRecord>;
  /** Ended sessions whose next attempt is due, and is not stored yet. */
  readonly #willRestart = new Set<string>();

  constructor(awaited: ReadonlyMap<string, SessionRecord>) {
    this.#records = new Map(awaited);
  }

  /** A verdict that was just reached counts for the jobs that wait on it, even if it cannot be stored. */
  update(record: SessionRecord, willRestart: boolean): void {
    this.#records.set(record.id, record);
    if (willRestart) this.#willRestart.add(record.id);
  }

  of(record: SessionRecord): QueueEvidence["after"] {
    return dependenciesOf(record).map((id) => ({ id, outcome: this.#outcomeOf(id) }));
  }

  /** A failure that is being retried is not yet the outcome, and neither is one that may be. */
  #outcomeOf(first: string): QueueEvidence["after"][number]["outcome"] {
    const { record } = decisiveAttempt(first, (id) => this.#records.get(id), "by-policy");
    if (!record) return "removed";
    const outcome = record.ending?.outcome ?? null;
    const mayGoOn = this.#willRestart.has(record.id) || attemptOf(record).next.type === "unreadable";
    return outcome !== "succeeded" && mayGoOn ? null : outcome;
  }
}

// Keeps the waiting jobs that cannot start yet out of each round of planning: those behind the head of their queue,
// and those whose dependencies still live. A round then costs the same however many wait.
import type { QueueRules } from "@lifesign/reconcile";
import type { EventRecord, SessionRecord } from "@lifesign/store";
import { detailIfReadable } from "../core/details.js";
import type { Assessment } from "../core/judge.js";
import { LiveSessions } from "../core/live-sessions.js";
import type { Parts } from "../core/parts.js";
import { QueueOrder } from "./queue-order.js";

/** All is read again now and then, which bounds the harm of a change that left no event. A longer backlog rests longer. */
const REREAD_MS = { least: 30_000, perJob: 30 };

/** Whether time, files, an owner or a reboot have no say in when this job starts. */
function waitsOnlyForOthers({ record, verdict, evidence: { queue, unreadable } }: Assessment): boolean {
  if (verdict.state !== "queued" || !queue || unreadable || record.keeper) return false;
  const { cron, watch, tags } = detailIfReadable(record, "policy") ?? {};
  const isTimed = queue.notBefore !== null || queue.scheduled || cron !== undefined;
  return !(isTimed || watch || tags?.service || queue.setback || record.details.stopWithOwner);
}

const callsOffDependents = ({ type, data }: EventRecord) =>
  type === "removed" || (type === "ended" && Object(data).outcome !== "succeeded");

export class Backlog {
  readonly #live: LiveSessions;
  #order = new QueueOrder();
  /** The jobs that were set aside until a session changes, by that session's id. */
  readonly #dependents = new Map<string, Set<string>>();
  #rereadAt = 0;

  constructor(parts: Parts<"store">) {
    this.#live = new LiveSessions(parts);
  }

  /** The queues that have jobs set aside. */
  get queues(): string[] {
    return this.#order.queues;
  }

  /** How soon the next round is due for the sake of what is set aside. */
  againInMs(): number {
    return this.#live.asideCount > 0 ? REREAD_MS.least : Number.POSITIVE_INFINITY;
  }

  /** Whether a job that is set aside waits for this session, whose end must then be looked for. */
  isAwaited(id: string): boolean {
    return this.#dependents.has(id);
  }

  /** Takes in what has happened. True if that concerns a dependency of a job that was set aside. */
  catchUp(): boolean {
    const events = this.#live.catchUp();
    const concernsDependency = events.some(({ sessionId }) => this.isAwaited(sessionId));
    for (const event of events) this.#bringBackDependents(event.sessionId, callsOffDependents(event));
    return concernsDependency;
  }

  /** The live jobs to plan for, oldest first. Of a queue, that is as many from its head as may run at once. */
  read(rules: ReadonlyMap<string, QueueRules>): SessionRecord[] {
    const whole = performance.now() >= this.#rereadAt;
    const heads = this.queues.flatMap((name) => this.#order.head(name, rules.get(name)?.limit ?? 1));
    for (const id of heads) this.#live.bringBack(id);
    const { records, isWhole } = this.#live.read({ whole });
    if (isWhole) {
      this.#order = new QueueOrder();
      this.#dependents.clear();
      this.#rereadAt = performance.now() + Math.max(REREAD_MS.least, REREAD_MS.perJob * records.length);
    }
    const jobs = records.filter(({ kind }) => kind === "job").reverse();
    // A job at the head may have been cancelled or begun, and those behind it then move up.
    const gone = heads.filter((id) => !this.#live.has(id));
    const begun = jobs.filter(({ state }) => state !== "queued").map(({ id }) => id);
    const hasMoved = [...gone, ...begun].filter((id) => this.#order.remove(id)).length > 0;
    return hasMoved ? this.read(rules) : jobs;
  }

  /** Sets aside those of these jobs that can be. They must be oldest first. */
  setAside(assessments: readonly Assessment[], liveJobs: ReadonlyMap<string, SessionRecord>): void {
    const isLiveJob = (id: string) => (liveJobs.has(id) ? !liveJobs.get(id)?.ending : this.#live.isAside(id));
    for (const assessment of assessments) {
      const { record, evidence } = assessment;
      const { name = null, after = [] } = evidence.queue ?? {};
      const pending = after.filter(({ outcome }) => outcome !== "succeeded").map(({ id }) => id);
      const canWait = waitsOnlyForOthers(assessment) && pending.every(isLiveJob);
      if (canWait && pending.length === 0 && name !== null) {
        this.#order.add(name, record, detailIfReadable(record, "policy")?.priority ?? 0);
        this.#live.setAside(record.id);
        continue;
      }
      this.#order.remove(record.id);
      if (!canWait || pending.length === 0) continue;
      for (const id of pending) this.#dependents.set(id, (this.#dependents.get(id) ?? new Set()).add(record.id));
      this.#live.setAside(record.id);
    }
  }

  #bringBackDependents(first: string, andTheirs: boolean): void {
    const changed = new Set([first]);
    for (const id of changed) {
      for (const dependent of this.#dependents.get(id) ?? []) {
        this.#live.bringBack(dependent);
        if (andTheirs) changed.add(dependent);
      }
      this.#dependents.delete(id);
    }
  }
}

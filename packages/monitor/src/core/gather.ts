import type { Liveness } from "@lifesign/probe";
import type { ActivityEvidence } from "@lifesign/reconcile";
import { type Checkout, checkoutOf } from "@lifesign/settings";
import type { SessionRecord } from "@lifesign/store";
import { agentEvidence } from "./agent-evidence.js";
import { attemptOf } from "./attempts.js";
import { detailIfReadable, unreadableDetails } from "./details.js";
import type { BackendEvidence, Gathered } from "./evidence.js";
import type { AssessParts, Parts } from "./parts.js";

/** Reads all the registered activities once, however many sessions there are. */
function activitiesBySession({ store, probe }: Parts<"probe" | "store">): Map<string, ActivityEvidence[]> {
  const activities = store.activities.list();
  const answers = probe.checkAll(activities.map(({ process }) => process));
  const bySession = new Map<string, ActivityEvidence[]>();
  for (const [index, activity] of activities.entries()) {
    const others = bySession.get(activity.sessionId) ?? [];
    bySession.set(activity.sessionId, [...others, { ...activity, process: answers[index] as Liveness }]);
  }
  return bySession;
}

/** Asks each backend once, about all of its sessions among these. */
async function askBackends({ backends }: Parts<"backends">, live: readonly SessionRecord[], now: number) {
  const shares = new Map(backends.all.map((backend) => [backend, [] as SessionRecord[]]));
  for (const record of live) shares.get(backends.of(record))?.push(record);
  const evidence = new Map<SessionRecord, BackendEvidence>();
  for (const [backend, records] of shares) {
    const answers = records.length > 0 ? await backend.gather(records, now) : [];
    for (const [index, record] of records.entries()) evidence.set(record, answers[index] as BackendEvidence);
  }
  return evidence;
}

/** Reads each folder once. The branch that a folder has now is not that of a session which has ended. */
function checkoutFor(record: SessionRecord, read: Map<string, Checkout | null>): Checkout | null {
  const { cwd, ending } = record;
  const stored = detailIfReadable(record, "checkout");
  if (cwd === null || (ending && stored)) return stored ?? null;
  if (!read.has(cwd)) read.set(cwd, checkoutOf(cwd));
  const current = read.get(cwd) ?? stored ?? null;
  return current && ending ? { repository: current.repository, branch: null } : current;
}

/** The details without which a verdict, or what follows from it, could be wrong. */
const DECISIVE = ["policy", "putOff", "stopWithOwner", "agent"] as const;

/** Reads everything that bears on these sessions, and changes nothing. One that has ended needs only its record. */
export async function gather(
  parts: AssessParts,
  records: readonly SessionRecord[],
  { useStore = true } = {},
): Promise<Gathered[]> {
  const now = Date.now();
  const live = records.filter((record) => !record.ending);
  const found = await askBackends(parts, live, now);
  const activities = useStore && live.length > 0 ? activitiesBySession(parts) : undefined;
  const checkouts = new Map<string, Checkout | null>();
  return records.map((record) => {
    const evidence: Gathered = Object.assign(found.get(record) ?? agentEvidence(parts.probe, record, undefined), {
      now,
    });
    evidence.checkout ??= checkoutFor(record, checkouts);
    if (record.ending) return evidence;
    evidence.activities = activities?.get(record.id);
    const unreadable = unreadableDetails(record, DECISIVE);
    if (attemptOf(record).next.type === "unreadable") unreadable.push("attempts");
    if (unreadable.length > 0) evidence.unreadable = [...unreadable, ...(evidence.unreadable ?? [])];
    return evidence;
  });
}

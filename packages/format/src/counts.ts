import type { OrderFields } from "./order.js";

type CountFields = OrderFields & { kind: string; turnOutcome?: string | null };

const NONE = {
  waiting: 0,
  done: 0,
  failed: 0,
  unhealthy: 0,
  working: 0,
  idle: 0,
  running: 0,
  queued: 0,
  paused: 0,
  unknown: 0,
};

/** The keys are in the order in which they are shown. */
export type Counts = typeof NONE;

function countedAs({ kind, state, activity, openFailure, turnOutcome }: CountFields): keyof Counts | undefined {
  if (openFailure || (activity === "done" && turnOutcome === "failed")) return "failed";
  if (state === "ended") return undefined;
  if (activity === "waiting" || activity === "done") return activity;
  if (state === "queued" || state === "paused" || state === "unknown") return state;
  if (activity === "working" || activity === "idle") return activity;
  return kind === "agent" ? "unknown" : "running";
}

/** Counts each live session and each open failure once. Health is a fact of its own, so `unhealthy` is counted besides. */
export function countSessions(sessions: readonly CountFields[]): Counts {
  const counts = { ...NONE };
  for (const session of sessions) {
    const word = countedAs(session);
    if (word) counts[word]++;
    if (session.health === "unhealthy") counts.unhealthy++;
  }
  return counts;
}

/** "1 waiting, 2 failed, 3 running". Empty if nothing lives or has failed. */
export function countsText(counts: Counts): string {
  return Object.entries(counts)
    .flatMap(([word, count]) => (count > 0 ? `${count} ${word}` : []))
    .join(", ");
}

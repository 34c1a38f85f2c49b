import type { BegunJob, CheckKind, PolicyJob, PolicyPlan } from "./snapshot.js";

const EVERY_MS = { untilReady: 500, health: 5_000, memory: 1_000 };
/** A check that is overdue because it is still under way must not cause a busy loop. */
const SHORTEST_WAIT_MS = 250;

/** Whether a job has not been ready yet, and still has time to become so. Its failed checks do not count then. */
export function isAwaited({ startedAt, health }: BegunJob, now: number): boolean {
  return health !== undefined && !health.hasBeenReady && now - (startedAt ?? now) < health.timeoutMs;
}

/** The checks that a job gets, and how often. */
function intervalsOf(job: BegunJob, now: number): [CheckKind, number][] {
  const { startedAt, health, memory } = job;
  if (startedAt === null) return [];
  const intervals: [CheckKind, number][] = [];
  if (health) intervals.push(["health", isAwaited(job, now) ? EVERY_MS.untilReady : EVERY_MS.health]);
  if (memory) intervals.push(["memory", EVERY_MS.memory]);
  return intervals;
}

/** The checks to begin now, and for each check of each job the time at which it is next due. */
export function planChecks(jobs: readonly PolicyJob[], now: number): { begin: PolicyPlan["check"]; dueAt: number[] } {
  const begin: PolicyPlan["check"] = [];
  const dueAt: number[] = [];
  for (const job of jobs) {
    if (job.phase !== "begun") continue;
    for (const [kind, everyMs] of intervalsOf(job, now)) {
      const { underWay = false, dueInMs = 0 } = job.checks?.[kind] ?? {};
      const begins = !underWay && dueInMs <= 0;
      if (begins) begin.push({ id: job.id, kind, againInMs: everyMs });
      dueAt.push(now + Math.max(begins ? everyMs : dueInMs, SHORTEST_WAIT_MS));
    }
  }
  return { begin, dueAt };
}

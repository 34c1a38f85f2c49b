import { burstEnds } from "./changes.js";
import { planChecks } from "./checks.js";
import { planAfterReboot } from "./reboot.js";
import type { PolicyPlan, PolicySnapshot } from "./snapshot.js";
import { delayEnds, heldBackRuns, planStarts } from "./starts.js";
import { causeToStop } from "./stops.js";

/** Callers plan again after each change, so these only bound the harm of a change that went unnoticed. */
const LONGEST_SLEEP_MS = { withWaitingJobs: 30_000, without: 600_000 };
/** Nothing announces that a line has appeared in the log of a service that another waits for. */
const HELD_SLEEP_MS = 500;

/** Says what to start, what to stop and why, what to check, and when to plan again. It reads no file and no clock. */
export function planPolicies({ jobs, queues }: PolicySnapshot, now: number): PolicyPlan {
  const stop = jobs.flatMap((job) => {
    const cause = causeToStop(job, now);
    return cause ? [{ id: job.id, cause }] : [];
  });
  const stopped = new Set(stop.map(({ id }) => id));
  // A begun job holds its place until it is proved to have ended, whereas a waiting one that is stopped never starts.
  const remaining = jobs.filter(({ id, phase }) => phase === "begun" || !stopped.has(id));
  const checks = planChecks(remaining, now);
  const latest = now + LONGEST_SLEEP_MS[jobs.some(({ phase }) => phase === "waiting") ? "withWaitingJobs" : "without"];
  const { revive, hold, jobs: afterReboot } = planAfterReboot(remaining, now);
  const held = new Set(hold.map(({ id }) => id));
  const start = planStarts({ jobs: afterReboot.filter(({ id }) => !held.has(id)), queues }, now);
  const dueTimes = [...checks.dueAt, ...delayEnds(remaining, now), ...burstEnds(remaining, now)];
  if (hold.length > 0) dueTimes.push(now + HELD_SLEEP_MS);
  return {
    start,
    stop,
    seenDue: heldBackRuns(remaining, start, now),
    ...(revive.length > 0 && { revive }),
    ...(hold.length > 0 && { hold }),
    check: checks.begin,
    wakeAt: dueTimes.reduce((a, b) => Math.min(a, b), latest),
  };
}

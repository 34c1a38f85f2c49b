// When a job with a delay, a time or a cron expression runs.
import type { Schedule } from "@lifesign/reconcile";
import { cronTimes, firstCronTime, resolveTimeZone, timeOfAt } from "./calendar.js";
import { invalidOption, type Policy } from "./policy.js";

/** A new job's policy with the time of its first run, if it is not to start at once. */
export function withFirstRun(policy: Policy, delayMs: number | undefined, now: number): Policy {
  const { cron, at } = policy;
  const named = cron ?? at;
  if (named === undefined) return delayMs ? { ...policy, notBefore: now + delayMs } : policy;
  if (cron && policy.restart?.policy === "always")
    throw invalidOption('a job with a cron expression can be restarted "on-failure", but not "always"');
  const timezone = resolveTimeZone(policy.timezone);
  const dueAt = (cron ? firstCronTime : timeOfAt)(named, timezone, now);
  return { ...policy, timezone, notBefore: dueAt, run: { dueAt } };
}

export function scheduleOf({ cron, timezone, catchUp = false, run }: Policy): Schedule | undefined {
  return run && { run, catchUp, nextAfter: cron ? cronTimes(cron, timezone) : () => null };
}

/** Whether a waiting attempt starts at a time of its schedule, and not after a restart's delay. */
export const waitsForSchedule = ({ run, notBefore }: Policy) => run !== undefined && run.dueAt === notBefore;

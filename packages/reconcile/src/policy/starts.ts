import { quietAt, settledChange } from "./changes.js";
import type { PolicyJob, PolicySnapshot, WaitingJob } from "./snapshot.js";

/** Whether a job waits for nothing but its queue. */
export function isDue(job: Omit<WaitingJob, "phase"> & Pick<PolicyJob, "watch">, now: number): boolean {
  const { after, notBefore, awaitsChange, watch } = job;
  if (after.some(({ outcome }) => outcome !== "succeeded") || quietAt(watch, now) !== undefined) return false;
  if (awaitsChange && settledChange(watch, now)) return true;
  return notBefore === null ? !awaitsChange : notBefore <= now;
}

/** The ids of the jobs that are due and have a place in their queue, by priority and then oldest first. */
export function planStarts({ jobs, queues }: PolicySnapshot, now: number): string[] {
  const taken = new Map<string, number>();
  const takePlace = ({ queue }: PolicyJob) => queue !== null && taken.set(queue, (taken.get(queue) ?? 0) + 1);
  const hasPlace = ({ queue }: PolicyJob) => {
    if (queue === null) return true;
    const rules = queues.get(queue);
    return rules !== undefined && !rules.paused && (taken.get(queue) ?? 0) < rules.limit;
  };

  for (const job of jobs) if (job.phase === "begun") takePlace(job);
  const starts: string[] = [];
  const due = jobs.flatMap((job) => (job.phase === "waiting" && isDue(job, now) ? job : []));
  for (const job of due.sort((a, b) => (b.priority ?? 0) - (a.priority ?? 0))) {
    if (!hasPlace(job)) continue;
    takePlace(job);
    starts.push(job.id);
  }
  return starts;
}

/** The times still to come at which a job's delay is over. */
export function delayEnds(jobs: readonly PolicyJob[], now: number): number[] {
  return jobs.flatMap((job) =>
    job.phase === "waiting" && job.notBefore !== null && job.notBefore > now ? job.notBefore : [],
  );
}

/** The ids of the runs of a schedule whose time has come, that do not start now, and that no plan has listed before. */
export function heldBackRuns(jobs: readonly PolicyJob[], starts: readonly string[], now: number): string[] {
  const isNewlyDue = ({ schedule, wasSeenDue }: WaitingJob) => schedule && !wasSeenDue && schedule.run.dueAt <= now;
  return jobs.flatMap((job) => (job.phase === "waiting" && isNewlyDue(job) && !starts.includes(job.id) ? job.id : []));
}

import type { PolicyJob, PolicySnapshot, WaitingJob } from "./snapshot.js";

/** Whether a job waits for nothing but its queue. */
export function isDue({ after, notBefore }: Pick<WaitingJob, "after" | "notBefore">, now: number): boolean {
  return after.every(({ outcome }) => outcome === "succeeded") && (notBefore === null || notBefore <= now);
}

/** The ids of the jobs that are due and have a place in their queue, oldest first. */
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
  for (const job of jobs) {
    if (job.phase !== "waiting" || !isDue(job, now) || !hasPlace(job)) continue;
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

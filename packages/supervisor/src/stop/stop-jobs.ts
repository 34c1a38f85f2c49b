import type { Probe } from "@lifesign/probe";
import { SupervisorError } from "../errors.js";
import { type JobHandle, type Observation, observeAll } from "../jobs/observe.js";
import type { StopResult } from "../processes/stop-tree.js";
import { stopJob, stopResultNow } from "./stop-job.js";

/** A job that was not confirmed gone. */
export type Unstopped = { id: string } & Exclude<StopResult, { verdict: "stopped" }>;

/** A job with its own grace. */
export type Stoppable = JobHandle & { graceMs: number };

interface StopJobsOptions {
  graceMs?: number;
  /** Ends the waiting: what has not stopped by then is returned. */
  limit?: AbortSignal;
  /** Aborts with `limit`. If it aborts alone, the teardown rejects. */
  signal: AbortSignal;
}

/** Stops jobs side by side. One that cannot be stopped does not keep the others from it. */
export async function stopJobs(
  probe: Probe,
  directory: string,
  jobs: readonly Stoppable[],
  { graceMs, limit, signal }: StopJobsOptions,
): Promise<Unstopped[]> {
  const stopOne = async (job: Stoppable): Promise<StopResult> => {
    try {
      return await stopJob(probe, directory, job, graceMs ?? job.graceMs, signal);
    } catch (error) {
      if (error instanceof SupervisorError && error.code === "NOT_PERMITTED") {
        return { verdict: "unknown", detail: error.message };
      }
      if (!limit?.aborted) throw error;
      return stopResultNow(probe, directory, job, observeAll(probe, directory, [job])[0] as Observation);
    }
  };
  const results = await Promise.all(jobs.map(async (job) => ({ id: job.id, ...(await stopOne(job)) })));
  return results.filter((result) => result.verdict !== "stopped");
}

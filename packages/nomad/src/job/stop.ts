import type { Api } from "../api/api.js";
import { jobList } from "../api/schemas.js";
import { invalid, NomadError } from "../errors.js";
import type { Tracker } from "../look/tracker.js";
import { checkGrace, type Job, LAUNCH_INFIX, nomadIdOf } from "./job.js";
import { signalAllocation } from "./signal.js";

export interface StopOptions {
  /** At most the job's own, which Nomad enforces. */
  graceMs?: number;
  signal?: AbortSignal;
}

/** Only `stopped` confirms that the job has ended. */
export type StopResult = { verdict: "stopped" } | { verdict: "unknown"; detail: string };

const CONFIRM_MS = 30_000;
const REQUEST_STANDS = "Nomad has the request, and carries it out when it can";

/** Stopping a schedule leaves its launches running, so each is stopped too. */
async function requestStop(api: Api, { id, scheduled }: Job, signal: AbortSignal | undefined): Promise<void> {
  const deregister = (jobId: string) => api.bytes(`/v1/job/${encodeURIComponent(jobId)}`, { method: "DELETE", signal });
  await deregister(nomadIdOf(id));
  if (!scheduled) return;
  const launches = await api.all("/v1/jobs", jobList, { query: { prefix: nomadIdOf(id) + LAUNCH_INFIX }, signal });
  for (const { ID, Status, Stop } of launches.value) if (Status !== "dead" && !Stop) await deregister(ID);
}

/** Asks Nomad to stop the job, and waits until its node says that it has. The job stays listed, with its result. */
export async function stop(api: Api, tracker: Tracker, job: Job, options: StopOptions): Promise<StopResult> {
  const { signal } = options;
  const graceMs = checkGrace(options.graceMs ?? job.graceMs);
  if (graceMs > job.graceMs) {
    const own = `${job.graceMs / 1000}s`;
    throw invalid(
      `Nomad fixed the grace of job ${job.id} at ${own} when it was submitted`,
      "A stop can only shorten it.",
    );
  }
  const until = (timeoutMs: number, orSignalled = false) =>
    tracker.until(job, (seen) => seen.verdict !== "present" || (orSignalled && seen.signalled === true), {
      timeoutMs,
      signal,
    });
  try {
    await requestStop(api, job, signal);
    // The grace counts from the node's SIGTERM. A SIGKILL sent before it would be recorded as an outside kill.
    let seen = await until(CONFIRM_MS, true);
    if (seen.verdict === "present" && seen.signalled) {
      seen = await until(graceMs);
      if (seen.verdict === "present" && seen.allocationId && graceMs < job.graceMs)
        await kill(api, seen.allocationId, signal);
      if (seen.verdict === "present") seen = await until(job.graceMs - graceMs + CONFIRM_MS);
    }
    // Nomad reports a successful kill even if its executor died first and left the command running.
    if (seen.verdict === "ended" && seen.ran && !seen.exit)
      return { verdict: "unknown", detail: `its node gave it up without seeing it exit (${seen.detail})` };
    if (seen.verdict === "ended") return { verdict: "stopped" };
    if (seen.verdict === "absent") return { verdict: "unknown", detail: "Nomad has no such job" };
    const detail = seen.verdict === "present" ? "its node has not confirmed the stop" : seen.detail;
    return { verdict: "unknown", detail: `${detail}. ${REQUEST_STANDS}` };
  } catch (error) {
    if (error instanceof NomadError) return { verdict: "unknown", detail: error.detail };
    throw error;
  }
}

async function kill(api: Api, allocation: string, signal: AbortSignal | undefined): Promise<void> {
  try {
    await signalAllocation(api, allocation, "SIGKILL", { signal });
  } catch (error) {
    // It has just ended, or the token may not send signals. Nomad sends its own after the job's grace.
    if (!(error instanceof NomadError)) throw error;
  }
}

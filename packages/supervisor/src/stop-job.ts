import { join } from "node:path";
import type { Probe } from "@lifesign/probe";
import { untilFolderSays } from "./changes.js";
import { describeErrno, isSystemError, SupervisorError } from "./errors.js";
import { ringLifeline } from "./files/lifeline.js";
import { writeStopRequest } from "./files/request.js";
import { isKeeperProgram, viewJobTree } from "./job-tree.js";
import { type JobHandle, type Observation, observeAll } from "./observe.js";
import { CONFIRM_MS, type StopResult, stopResultOf, stopTree } from "./stop-tree.js";

/** False when the folder is gone or its disk takes no writes. Throws when this caller may only read. */
function fileRequest(folder: string, graceMs: number): boolean {
  try {
    writeStopRequest(folder, graceMs);
    return true;
  } catch (error) {
    if (!isSystemError(error)) throw error;
    if (!isSystemError(error, "EROFS", "EACCES", "EPERM")) return false;
    throw new SupervisorError("NOT_PERMITTED", `Cannot ask for a stop in ${folder}: ${describeErrno(error.errno)}.`);
  }
}

function askKeeper(probe: Probe, job: JobHandle, folder: string, filed: boolean): boolean {
  const keeper = probe.check(job.keeper);
  const takesSignals = isKeeperProgram(probe, job);
  if (takesSignals && keeper.verdict === "alive" && keeper.paused) probe.signal(job.keeper, "SIGCONT");
  if (filed && ringLifeline(folder)) return true;
  return takesSignals && probe.signal(job.keeper, "SIGUSR2").verdict === "sent";
}

/** What can be said of a job at this moment, for a stop that has run out of time. */
export function stopResultNow(probe: Probe, directory: string, job: JobHandle, seen: Observation): StopResult {
  if (seen.presence === "absent") return { verdict: "stopped" };
  const result = stopResultOf(viewJobTree(probe, directory, job, seen).list());
  return result.verdict === "stopped" ? { verdict: "unknown", detail: "its keeper has not confirmed the end" } : result;
}

/** How long after the grace a keeper is left to finish alone. */
const KEEPER_FIRST_MS = 1_000;

export async function stopJob(
  probe: Probe,
  directory: string,
  job: JobHandle,
  graceMs: number,
  signal?: AbortSignal,
): Promise<StopResult> {
  const folder = join(directory, job.id);
  const observe = () => observeAll(probe, directory, [job])[0] as Observation;
  let seen = observe();
  if (seen.presence === "absent") return { verdict: "stopped" };
  // Nobody would hear a request, and one left lying would stop the job at some later ring.
  if (seen.keeper.verdict === "unknown" && seen.presence === "unknown") {
    return { verdict: "unknown", detail: seen.keeper.detail };
  }

  const filed = fileRequest(folder, graceMs);
  if (seen.keeper.verdict === "alive" && askKeeper(probe, job, folder, filed)) {
    const untilKeeperIsDone = (deadline: number) => {
      const done = () => {
        const lastLook = performance.now() > deadline;
        const now = observe();
        return lastLook || now.presence === "absent" || now.keeper.verdict !== "alive" ? now : undefined;
      };
      return untilFolderSays(folder, done, signal);
    };
    const killAt = performance.now() + graceMs;
    seen = await untilKeeperIsDone(killAt + KEEPER_FIRST_MS);
    // Our own SIGKILL keeps a grace that could not be filed, and shows who refuses it. But a keeper that has yet to
    // see the request would blame a stranger for it.
    if (seen.presence === "present" && seen.keeper.verdict === "alive" && (!filed || seen.report?.stop)) {
      const result = await stopTree(probe, viewJobTree(probe, directory, job, seen), 0, signal);
      if (result.verdict === "survived") return result;
    }
    seen = await untilKeeperIsDone(performance.now() + CONFIRM_MS);
    if (seen.keeper.verdict === "alive") return stopResultNow(probe, directory, job, seen);
  }

  seen = observe();
  if (seen.presence === "absent") return { verdict: "stopped" };
  const result = await stopTree(probe, viewJobTree(probe, directory, job, seen), graceMs, signal);
  return result.verdict === "stopped" && seen.noReport?.cause === "unreadable"
    ? { verdict: "unknown", detail: seen.noReport.detail }
    : result;
}

import { join } from "node:path";
import { isSystemError } from "@lifesign/internal/system-error";
import type { Probe } from "@lifesign/probe";
import { describeErrno, supervisorError } from "../errors.js";
import { readIntent } from "../files/intent.js";
import { wakeKeeper } from "../files/lifeline.js";
import { writeStopRequest } from "../files/request.js";
import { stopSignalOf } from "../files/stop-settings.js";
import { isKeeperProgram, viewJobTree } from "../jobs/job-tree.js";
import { type JobHandle, type Observation, observeAll } from "../jobs/observe.js";
import { waitForFolder } from "../jobs/watch-folder.js";
import { platform } from "../platform/current.js";
import { CONFIRM_MS, type StopManner, type StopResult, stopResultOf, stopTree } from "../processes/stop-tree.js";

/** False when the folder is gone or its disk takes no writes. Throws when this caller may only read. */
function tryWriteStopRequest(folder: string, graceMs: number): boolean {
  try {
    writeStopRequest(folder, graceMs);
    return true;
  } catch (error) {
    if (!isSystemError(error)) throw error;
    if (!isSystemError(error, "EROFS", "EACCES", "EPERM")) return false;
    throw supervisorError("NOT_PERMITTED", `cannot ask for a stop in ${folder}: ${describeErrno(error.errno)}`);
  }
}

function notifyKeeper(probe: Probe, job: JobHandle, folder: string, written: boolean): boolean {
  const keeper = probe.check(job.keeper);
  const takesSignals = platform.hasSignals && isKeeperProgram(probe, job);
  if (takesSignals && keeper.verdict === "alive" && keeper.paused) probe.signal(job.keeper, "SIGCONT");
  if (written && wakeKeeper(folder)) return true;
  return takesSignals && probe.signal(job.keeper, "SIGUSR2").verdict === "sent";
}

/** What can be said of a job at this moment, for a stop that has run out of time. */
export function stopResultNow(probe: Probe, directory: string, job: JobHandle, seen: Observation): StopResult {
  if (seen.presence === "absent") return { verdict: "stopped" };
  const result = stopResultOf(viewJobTree(probe, directory, job, seen).list());
  return result.verdict === "stopped" ? { verdict: "unknown", detail: "its keeper has not confirmed the end" } : result;
}

/** How its keeper would have asked the job to end. One whose `job.json` cannot be read gets the defaults. */
function mannerOf(folder: string, job: JobHandle, { report }: Observation): StopManner {
  const intent = readIntent(folder);
  const settings = intent.verdict === "read" ? intent.value : undefined;
  const main = settings?.stopScope === "main" ? (report?.process ?? job.process) : undefined;
  return { signal: stopSignalOf(settings ?? {}), main };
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
  // No keeper can be reached, and a request file left behind would stop the job whenever its keeper is next woken.
  if (seen.keeper.verdict === "unknown" && seen.presence === "unknown") {
    return { verdict: "unknown", detail: seen.keeper.detail };
  }

  const written = tryWriteStopRequest(folder, graceMs);
  if (seen.keeper.verdict === "alive" && notifyKeeper(probe, job, folder, written)) {
    const untilKeeperIsDone = (deadline: number) => {
      const done = () => {
        const timedOut = performance.now() > deadline;
        const now = observe();
        return timedOut || now.presence === "absent" || now.keeper.verdict !== "alive" ? now : undefined;
      };
      return waitForFolder(folder, done, signal);
    };
    const killAt = performance.now() + graceMs;
    seen = await untilKeeperIsDone(killAt + KEEPER_FIRST_MS);
    // Sending SIGKILL from here enforces a grace that could not be written, and shows which processes refuse it. It
    // waits until the keeper has seen a written request, or the keeper would record a kill from outside.
    if (seen.presence === "present" && seen.keeper.verdict === "alive" && (!written || seen.report?.stop)) {
      const result = await stopTree(probe, viewJobTree(probe, directory, job, seen), 0, signal);
      if (result.verdict === "survived") return result;
    }
    seen = await untilKeeperIsDone(performance.now() + CONFIRM_MS);
    if (seen.keeper.verdict === "alive") return stopResultNow(probe, directory, job, seen);
  }

  seen = observe();
  if (seen.presence === "absent") return { verdict: "stopped" };
  const result = await stopTree(
    probe,
    viewJobTree(probe, directory, job, seen),
    graceMs,
    signal,
    mannerOf(folder, job, seen),
  );
  return result.verdict === "stopped" && seen.noReport?.cause === "unreadable"
    ? { verdict: "unknown", detail: seen.noReport.detail }
    : result;
}

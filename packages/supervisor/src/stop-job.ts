import { join } from "node:path";
import type { Probe } from "@lifesign/probe";
import { untilFolderSays } from "./changes.js";
import { describeErrno, isSystemError, SupervisorError } from "./errors.js";
import { ringLifeline } from "./files/lifeline.js";
import { KEEPER_TITLE } from "./files/names.js";
import { writeStopRequest } from "./files/request.js";
import { type JobHandle, type Observation, observeAll } from "./observe.js";
import { CONFIRM_MS, type StopResult, stopResultOf, stopTree } from "./stop-tree.js";
import { jobQuery, type TreeView, viewTree } from "./tree.js";

/** An app that adopted a child is its keeper, but its other children are not the job's, and it takes no signals. */
function isKeeperProgram(probe: Probe, job: JobHandle): boolean {
  return probe.describe(job.keeper)?.command?.[0] === KEEPER_TITLE;
}

export function viewJobTree(probe: Probe, job: JobHandle, { report }: Observation): TreeView {
  const query = jobQuery(job.id, report?.process ?? job.process ?? null);
  return viewTree(probe, query, isKeeperProgram(probe, job) ? job.keeper : undefined);
}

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
    const deadline = performance.now() + graceMs + CONFIRM_MS;
    const settled = () => {
      const now = observe();
      return now.presence === "absent" || now.keeper.verdict !== "alive" || performance.now() > deadline
        ? now
        : undefined;
    };
    seen = await untilFolderSays(folder, settled, signal);
    if (seen.presence === "absent") return { verdict: "stopped" };
    if (seen.keeper.verdict === "alive") {
      const result = stopResultOf(viewJobTree(probe, job, seen).list());
      return result.verdict === "stopped"
        ? { verdict: "unknown", detail: "its keeper has not confirmed the end" }
        : result;
    }
  }
  return stopTree(probe, viewJobTree(probe, job, observe()), graceMs, signal);
}

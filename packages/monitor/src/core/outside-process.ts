// What the backends share for sessions that lifesign did not start, and so has no keeper for.
import type { ProcessEntry, Tree } from "@lifesign/probe";
import type { SessionRecord } from "@lifesign/store";
import { isIndependent, type StopOptions, type StopResult } from "@lifesign/supervisor";
import type { StopAnswer } from "./backend.js";
import { isUnwritable, MonitorError } from "./errors.js";
import type { Parts } from "./parts.js";
import { checkEach } from "./processes.js";
import { updateIfWritable, updateSession } from "./update-session.js";

/** For each session, "under-way" if a live process is carrying out a stop of it. */
export function stopsUnderWay(
  { probe }: Parts<"probe">,
  records: readonly SessionRecord[],
): ("under-way" | undefined)[] {
  const stoppers = records.map(({ stopRequest }) => stopRequest?.by);
  return checkEach(probe, stoppers).map((stopper) => (stopper?.verdict === "alive" ? "under-way" : undefined));
}

/** The session's process and its descendants, without any keeper or daemon that it has started. */
export function processTreeOf({ probe }: Parts<"probe">, { process }: SessionRecord): Tree {
  const exclude = ({ identity }: ProcessEntry) => identity.pid !== process?.pid && isIndependent(probe, identity);
  return probe.tree({ roots: process ? [process] : [], exclude });
}

/**
 * Carries out a stop with a note of it in the record, which keeps other readers from calling the session lost between
 * its death and our confirmation. The note is taken back unless the stop is confirmed.
 */
export async function stopWithNote(
  parts: Parts<"probe" | "store">,
  id: string,
  stop: () => Promise<StopResult>,
): Promise<StopAnswer> {
  try {
    updateSession(parts, id, () => ({ stopRequest: { at: Date.now(), by: parts.probe.self() } }));
  } catch (error) {
    if (!isUnwritable(error) || error.code === "STORE_READ_ONLY") throw error;
  }
  let result: StopResult | undefined;
  try {
    result = await stop();
    return result.verdict === "stopped" ? { result, knowledge: { add: { stop: "confirmed" } } } : { result };
  } finally {
    if (result?.verdict !== "stopped") updateIfWritable(parts, id, () => ({ stopRequest: null }));
  }
}

export const ALREADY_ENDED: StopAnswer = { result: { verdict: "stopped" } };

/** The answer to a stop that sent no signal. `detail` is a clause. */
export const cannotStop = (detail: string): StopAnswer => ({ result: { verdict: "unknown", detail } });

/** Stops a live session's process and its descendants. */
export async function stopProcessOf(
  parts: Parts<"probe" | "supervisor" | "store">,
  record: SessionRecord,
  options: StopOptions & { spare?: (entry: ProcessEntry) => boolean },
): Promise<StopAnswer> {
  const { id, process } = record;
  if (!process) return cannotStop("no process is known for it");
  const liveness = parts.probe.check(process);
  if (liveness.verdict === "unknown") return cannotStop(liveness.detail);
  return stopWithNote(parts, id, () => parts.supervisor.stopProcess(process, options));
}

export const whyNoRestart = ({ id }: SessionRecord) => `Session ${id} is not a job, so it cannot be restarted.`;

export const noLogError = ({ id }: SessionRecord) =>
  new MonitorError("NOT_APPLICABLE", `Session ${id} was not started by lifesign, and was not given a log file.`);

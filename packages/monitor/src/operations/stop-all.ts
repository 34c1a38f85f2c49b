import type { Scope, StopOptions } from "@lifesign/supervisor";
import { assess, currentSessions } from "../core/assess.js";
import type { Assessment } from "../core/judge.js";
import type { Parts, ResolveParts } from "../core/parts.js";
import { type StopReport, stop } from "./stop.js";

export interface StopAllOptions extends Omit<StopOptions, "owner"> {
  /** Called as each job's stop ends, in whichever way. */
  onResult?: (result: StopReport | StopRefusal) => void;
}

/** A stop that failed with an error. `ref` is the job's id. */
export interface StopRefusal {
  ref: string;
  code: string;
  message: string;
}

export interface StopAllReport {
  stops: StopReport[];
  failed: StopRefusal[];
}

/** Stops every job in a scope that has not ended. One that cannot be stopped does not hold up the others. */
export async function stopAll(
  parts: ResolveParts & Parts<"supervisor" | "requireWritable">,
  { project, owner }: Scope,
  { onResult, ...options }: StopAllOptions,
): Promise<StopAllReport> {
  parts.requireWritable("stop a session");
  const report: StopAllReport = { stops: [], failed: [] };
  const stopOne = async ({ record: { id } }: Assessment) => {
    try {
      const stopped = await stop(parts, id, options);
      report.stops.push(stopped);
      onResult?.(stopped);
    } catch (error) {
      if (!(error instanceof Error && "code" in error) || options.signal?.aborted) throw error;
      const refusal = { ref: id, code: String(error.code), message: error.message };
      report.failed.push(refusal);
      onResult?.(refusal);
    }
  };
  const records = currentSessions(parts).list({ kind: "job", live: true, project, owner });
  const live = (await assess(parts, records)).filter(({ record }) => !record.ending);
  // Queued jobs go first, or each stop of a running job would give one of them its turn.
  for (const job of live.filter(({ verdict }) => verdict.state === "queued")) await stopOne(job);
  await Promise.all(live.filter(({ verdict }) => verdict.state !== "queued").map(stopOne));
  return report;
}

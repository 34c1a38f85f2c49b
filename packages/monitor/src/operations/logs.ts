import type { LineOptions, Log } from "@lifesign/logs";
import type { SessionRecord } from "@lifesign/store";
import type { Context } from "../context.js";
import { detail } from "../details.js";
import { MonitorError } from "../errors.js";
import { handleOf } from "../job-records.js";
import { adoptIfOnNomad } from "../nomad/on-demand.js";
import { placementOf } from "../nomad/placement.js";
import { queuedLog } from "../policies/queued-log.js";
import { resolveRef } from "../resolve.js";
import { fileLogOf } from "../sources/log.js";
import { watchOf } from "../sources/watch.js";

export interface LogOptions {
  /** Called during a read if the copy of a log on Nomad may lack some output. `why` is a clause. */
  onIncomplete?: (why: string) => void;
}

/** A session's log. Following it ends when no more can come, even if its keeper was killed. */
export async function logOf(context: Context, ref: string, { onIncomplete }: LogOptions = {}): Promise<Log> {
  await adoptIfOnNomad(context, ref);
  const record = resolveRef(context, ref);
  if (placementOf(record)) return (await import("../nomad/log.js")).nomadLog(context, record.id, onIncomplete);
  const file = watchOf(record)?.log;
  if (file) return fileLogOf(context, record, file);
  if (record.kind !== "job") {
    throw new MonitorError(
      "NOT_APPLICABLE",
      `Session ${record.id} was not started by lifesign, and was not given a log file.`,
    );
  }
  const putOff = detail(record, "putOff") && record.startedAt === null;
  return putOff ? queuedLog(context, record, (started) => jobLog(context, started)) : jobLog(context, record);
}

function jobLog(context: Context, record: SessionRecord): Log {
  const handle = handleOf(record) ?? record.id;
  const log = context.supervisor.log(record.id);
  const finished = () => record.ending !== null || context.supervisor.observe(handle).keeper.verdict === "gone";
  const bound = (options: LineOptions = {}) => ({ finished, ...options, signal: context.until(options.signal) });
  return {
    stats: () => log.stats(),
    read: (options) => log.read(bound(options)),
    lines: (options) => log.lines(bound(options)),
    text: (options) => log.text(bound(options)),
  };
}

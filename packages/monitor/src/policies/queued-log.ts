import { setTimeout as sleep } from "node:timers/promises";
import type { LineOptions, Log } from "@lifesign/logs";
import type { SessionRecord } from "@lifesign/store";
import { assessOne } from "../assess.js";
import type { Context } from "../context.js";

const POLL_MS = 100;
const EMPTY = { writtenBytes: 0, droppedBytes: 0, droppedByCap: 0, droppedByFailure: 0, diskBytes: 0 };

/** The log of a job that has not started: empty, and following it waits for the start. */
export function queuedLog(context: Context, first: SessionRecord, logOf: (started: SessionRecord) => Log): Log {
  let record = first;
  const opened = () => (record.startedAt === null ? undefined : logOf(record));

  async function* once<T>(
    read: (log: Log) => AsyncIterable<T>,
    { follow, signal }: LineOptions = {},
  ): AsyncIterable<T> {
    const over = context.until(signal);
    for (; !over.aborted; await sleep(POLL_MS)) {
      ({ record } = await assessOne(context, record.id));
      const log = opened();
      if (log) return yield* read(log);
      if (!follow || record.ending) return;
    }
  }

  return {
    stats() {
      record = context.store.sessions.get(record.id) ?? record;
      return opened()?.stats() ?? { ...EMPTY, closed: record.ending !== null };
    },
    read: (options) => once((log) => log.read(options), options),
    lines: (options) => once((log) => log.lines(options), options),
    text: (options) => once((log) => log.text(options), options),
  };
}

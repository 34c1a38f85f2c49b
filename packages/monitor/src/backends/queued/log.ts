import { setTimeout as sleep } from "node:timers/promises";
import type { LineOptions, Log } from "@lifesign/logs";
import type { SessionRecord } from "@lifesign/store";
import { assessOne } from "../../core/assess.js";
import type { AssessParts, Parts } from "../../core/parts.js";
import { POLL_MS } from "../../core/wait.js";

const EMPTY = { writtenBytes: 0, droppedBytes: 0, droppedByCap: 0, droppedByFailure: 0, diskBytes: 0 };

/** The log of a job that has not started: empty, and following it waits for the start. */
export function queuedLog(
  parts: AssessParts & Parts<"until">,
  first: SessionRecord,
  logOf: (started: SessionRecord) => Log,
): Log {
  let record = first;
  const opened = () => (record.startedAt === null ? undefined : logOf(record));

  async function* onceStarted<T>(
    read: (log: Log) => AsyncIterable<T>,
    { follow, signal }: LineOptions = {},
  ): AsyncIterable<T> {
    const over = parts.until(signal);
    for (; !over.aborted; await sleep(POLL_MS)) {
      ({ record } = await assessOne(parts, record.id));
      const log = opened();
      if (log) return yield* read(log);
      if (!follow || record.ending) return;
    }
  }

  return {
    stats() {
      record = parts.store.sessions.get(record.id) ?? record;
      return opened()?.stats() ?? { ...EMPTY, closed: record.ending !== null };
    },
    read: (options) => onceStarted((log) => log.read(options), options),
    lines: (options) => onceStarted((log) => log.lines(options), options),
    text: (options) => onceStarted((log) => log.text(options), options),
  };
}

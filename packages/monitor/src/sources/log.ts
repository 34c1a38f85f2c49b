import { type LineOptions, type Log, openPlainLog } from "@lifesign/logs";
import type { SessionRecord } from "@lifesign/store";
import type { Context } from "../context.js";
import { wait } from "../operations/wait.js";

/** A tracked session's log file. Nothing in such a file says that it is closed, so following it watches the session. */
export function fileLogOf(context: Context, record: SessionRecord, path: string): Log {
  const log = openPlainLog(path);
  const whileLive = <T>(read: (options: LineOptions) => AsyncIterable<T>) =>
    async function* (options: LineOptions = {}): AsyncGenerator<T> {
      const reading = new AbortController();
      const signal = context.until(options.signal);
      let ended = record.ending !== null;
      let failure: unknown;
      if (options.follow && !ended) {
        void wait(context, record.id, { signal: AbortSignal.any([signal, reading.signal]) })
          .catch((error: unknown) => (failure = error))
          .then(() => (ended = true));
      }
      try {
        yield* read({ finished: () => ended, ...options, signal });
        if (failure && !signal.aborted) throw failure;
      } finally {
        reading.abort();
      }
    };
  return { stats: log.stats, read: whileLive(log.read), lines: whileLive(log.lines), text: whileLive(log.text) };
}

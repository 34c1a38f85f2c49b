import type { LineOptions, Log } from "@lifesign/logs";
import type { Parts } from "./parts.js";

/**
 * Wraps a log whose files do not say when it is over. Each read calls `untilOver` and ends once that has resolved.
 * If it gives no promise, the log is over already.
 */
export function followedLog(
  parts: Parts<"until">,
  log: Log,
  untilOver: (options: LineOptions, signal: AbortSignal) => Promise<unknown> | undefined,
): Log {
  const wrap = <T>(read: (options: LineOptions) => AsyncIterable<T>) =>
    async function* (options: LineOptions = {}): AsyncGenerator<T> {
      const reading = new AbortController();
      const signal = parts.until(options.signal);
      const ending = untilOver(options, AbortSignal.any([signal, reading.signal]));
      let over = ending === undefined;
      let failure: unknown;
      void ending?.catch((error: unknown) => (failure = error)).then(() => (over = true));
      try {
        yield* read({ finished: () => over, ...options, signal });
        if (failure && !signal.aborted) throw failure;
      } finally {
        reading.abort();
      }
    };
  return {
    stats: log.stats,
    fingerprint: log.fingerprint,
    read: wrap(log.read),
    lines: wrap(log.lines),
    text: wrap(log.text),
  };
}

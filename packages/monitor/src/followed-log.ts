import type { LineOptions, Log } from "@lifesign/logs";
import type { Context } from "./context.js";

/** A log whose files do not say when it is over. Each read calls `accompany`, and ends once that has resolved. */
export function followedLog(
  context: Context,
  log: Log,
  accompany: (options: LineOptions, signal: AbortSignal) => Promise<unknown> | undefined,
): Log {
  const accompanied = <T>(read: (options: LineOptions) => AsyncIterable<T>) =>
    async function* (options: LineOptions = {}): AsyncGenerator<T> {
      const reading = new AbortController();
      const signal = context.until(options.signal);
      const company = accompany(options, AbortSignal.any([signal, reading.signal]));
      let over = company === undefined;
      let failure: unknown;
      void company?.catch((error: unknown) => (failure = error)).then(() => (over = true));
      try {
        yield* read({ finished: () => over, ...options, signal });
        if (failure && !signal.aborted) throw failure;
      } finally {
        reading.abort();
      }
    };
  return { stats: log.stats, read: accompanied(log.read), lines: accompanied(log.lines), text: accompanied(log.text) };
}

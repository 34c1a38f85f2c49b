import { type Log, LogError } from "@lifesign/logs";
import { MonitorError } from "./errors.js";

/** The log's reader gave up on a pattern, because it is too slow or too large. */
export class SlowPatternError extends MonitorError {
  constructor({ message }: LogError) {
    super("INVALID_OPTION", message);
  }
}

async function hasMatch(log: Log, grep: RegExp, cursor: number): Promise<boolean> {
  try {
    for await (const batch of log.lines({ cursor, grep })) {
      if (batch.some(({ type }) => type === "line")) return true;
    }
    return false;
  } catch (error) {
    // The pattern is the only option here that can be invalid.
    throw error instanceof LogError && error.code === "INVALID_OPTION" ? new SlowPatternError(error) : error;
  }
}

/** Looks for a line again and again, reading each part of the log once. An unfinished line counts. */
export function searchLog(pattern: RegExp): (log: Log) => Promise<boolean> {
  let cursor = 0;
  // A match, or the refusal of a slow pattern, is remembered: searching again would give the same.
  let found = false;
  let refusal: SlowPatternError | undefined;
  return async (log) => {
    if (refusal) throw refusal;
    if (found) return true;
    const end = log.stats().writtenBytes;
    // A file that another program writes may have been emptied.
    if (end < cursor) cursor = 0;
    try {
      found = end > cursor && (await hasMatch(log, pattern, cursor));
    } catch (error) {
      if (error instanceof SlowPatternError) refusal = error;
      throw error;
    }
    cursor = end;
    return found;
  };
}

import type { Log } from "@lifesign/logs";

/** Looks for a line again and again, reading each part of the log once. An unfinished line counts. */
export function searchLog(pattern: RegExp): (log: Log) => Promise<boolean> {
  let cursor = 0;
  let found = false;
  return async (log) => {
    if (found) return true;
    const end = log.stats().writtenBytes;
    for await (const batch of end > cursor ? log.lines({ cursor, grep: pattern }) : []) {
      found = batch.some((item) => item.type === "line");
      if (found) return true;
    }
    cursor = end;
    return false;
  };
}

import type { LogSearch, LogSearchQuery } from "@lifesign/client";
import type { Line, Log } from "@lifesign/logs";
import { endOf, withIsoTime } from "./page.js";

/** Reads all of a log from a cursor on, and holds only its latest match. */
export async function searchLog(
  log: Log,
  { find, cursor = 0 }: LogSearchQuery,
  signal: AbortSignal,
): Promise<LogSearch> {
  const end = endOf(log);
  const counts = { count: 0, partialCount: 0 };
  let last: Line | undefined;
  for await (const batch of log.lines({ find, cursor, signal })) {
    for (const item of batch) {
      if (item.type !== "line") continue;
      counts[item.partial ? "partialCount" : "count"]++;
      last = item;
    }
  }
  return { ...counts, last: last ? withIsoTime(last) : null, cursor: Math.max(end, cursor, last?.cursor ?? 0) };
}

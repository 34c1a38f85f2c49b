import type { LogItem, LogPage, LogQuery } from "@lifesign/client";
import { type Log, LogError } from "@lifesign/logs";
import { ApiError } from "../http/api-error.js";

/** About what an item's fields add to its text, in JSON. */
const ITEM_BYTES = 130;

/** The offset after the last byte written, or 0 for a damaged or missing log, which the read itself then reports. */
export function endOf(log: Log): number {
  try {
    return log.stats().writtenBytes;
  } catch (error) {
    if (error instanceof LogError && ["LOG_DAMAGED", "LOG_NOT_FOUND"].includes(error.code)) return 0;
    throw error;
  }
}

function patternOf(source: string): RegExp {
  try {
    return new RegExp(source);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    throw new ApiError("INVALID_REQUEST", `grep is not a usable pattern. ${error.message}.`);
  }
}

export async function readPage(log: Log, query: LogQuery, maxBytes: number, signal: AbortSignal): Promise<LogPage> {
  const { grep, until = Number.POSITIVE_INFINITY, limit = 1_000, ...options } = query;
  const from = query.cursor ?? 0;
  const end = endOf(log);
  const items: LogItem[] = [];
  let cursor = from;
  let bytes = 0;
  for await (const batch of log.lines({ ...options, signal, grep: grep ? patternOf(grep) : undefined })) {
    for (const item of batch) {
      if (item.cursor > until) {
        const within = item.type === "gap" ? item.bytes - (item.cursor - until) : 0;
        if (within > 0) items.push({ type: "gap", bytes: within, cursor: until });
        return { items, cursor: Math.max(from, until), more: false };
      }
      // Lines without a newline do not move the cursor, and a page that ended on those alone would repeat for ever.
      if ((items.length >= limit || bytes >= maxBytes) && cursor > from) return { items, cursor, more: true };
      items.push(item.type === "line" ? { ...item, time: new Date(item.time).toISOString() } : item);
      cursor = item.cursor;
      bytes += ITEM_BYTES + (item.type === "line" ? item.text.length : 0);
    }
  }
  return { items, cursor: items.length > 0 ? cursor : Math.max(from, Math.min(end, until)), more: false };
}

import type { LogItem, LogPage, LogQuery } from "@lifesign/client";
import { type Gap, type Line, type Log, LogError } from "@lifesign/logs";
import { ApiError } from "../http/api-error.js";
import { fingerprintOf, refuseIfReplaced } from "./fingerprint.js";

/** About what an item's fields add to its text, in JSON. */
const ITEM_BYTES = 130;
const DEFAULT_LIMIT = 1_000;
/** How far back a page first looks for each of its lines. It then looks eight times as far, until it has enough. */
const BYTES_PER_LINE_GUESS = 128;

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

export const withIsoTime = (line: Line) => ({ ...line, time: new Date(line.time).toISOString() });

const toItem = (item: Line | Gap): LogItem => (item.type === "line" ? withIsoTime(item) : item);
const sizeOf = (item: Line | Gap) => ITEM_BYTES + (item.type === "line" ? item.text.length : 0);

type Selection = Omit<LogQuery, "before" | "limit" | "conversation" | "fingerprint">;

/** The selected items in batches, up to `until`. A gap that reaches past it is cut there. */
async function* itemsOf(log: Log, selection: Selection, signal: AbortSignal): AsyncGenerator<(Line | Gap)[]> {
  const { grep, until = Number.POSITIVE_INFINITY, ...options } = selection;
  for await (const batch of log.lines({ ...options, signal, grep: grep ? patternOf(grep) : undefined })) {
    const index = batch.findIndex(({ cursor }) => cursor > until);
    const beyond = batch[index];
    yield beyond ? batch.slice(0, index) : batch;
    if (!beyond) continue;
    const within = beyond.type === "gap" ? beyond.bytes - (beyond.cursor - until) : 0;
    if (within > 0) yield [{ type: "gap", bytes: within, cursor: until }];
    return;
  }
}

interface Bounds {
  limit: number;
  maxBytes: number;
  /** The log's size before the read. */
  end: number;
  signal: AbortSignal;
}

async function readForward(log: Log, selection: Selection, { limit, maxBytes, end, signal }: Bounds): Promise<LogPage> {
  const { cursor: from = 0, until } = selection;
  const items: LogItem[] = [];
  let cursor = from;
  let bytes = 0;
  for await (const batch of itemsOf(log, selection, signal)) {
    for (const item of batch) {
      // Lines without a newline do not move the cursor, and a page that ended on those alone would repeat for ever.
      if ((items.length >= limit || bytes >= maxBytes) && cursor > from) return { items, cursor, more: true };
      items.push(toItem(item));
      cursor = item.cursor;
      bytes += sizeOf(item);
    }
  }
  if (until !== undefined && until < end) return { items, cursor: Math.max(from, until), more: false };
  return { items, cursor: items.length > 0 ? cursor : Math.max(from, end), more: false };
}

/** How many of the first items do not fit a page. Items that share a cursor stay together, as no offset parts them. */
function countExcess(items: (Line | Gap)[], { limit, maxBytes }: Bounds): number {
  let bytes = 0;
  for (let first = items.length - 1; first > 0; first--) {
    const item = items[first] as Line | Gap;
    bytes += sizeOf(item);
    const isFull = items.length - first >= limit || bytes >= maxBytes;
    if (isFull && items[first - 1]?.cursor !== item.cursor) return first;
  }
  return 0;
}

async function readBackward(log: Log, selection: Selection, before: number, bounds: Bounds): Promise<LogPage> {
  const { limit, end, signal } = bounds;
  const until = Math.min(before, end);
  for (let span = (limit + 1) * BYTES_PER_LINE_GUESS; ; span *= 8) {
    const from = Math.max(0, until - span);
    const kept: (Line | Gap)[] = [];
    let start = 0;
    for await (const batch of itemsOf(log, { ...selection, cursor: from, until }, signal)) {
      kept.push(...batch);
      start = kept.splice(0, countExcess(kept, bounds)).at(-1)?.cursor ?? start;
    }
    if (start === 0 && from > 0 && !signal.aborted) continue;
    return { items: kept.map(toItem), start, cursor: until, more: until < end };
  }
}

/** The items after a cursor or, with `before`, the last ones up to an offset. */
export async function readPage(log: Log, query: LogQuery, maxBytes: number, signal: AbortSignal): Promise<LogPage> {
  const { before, limit = DEFAULT_LIMIT, conversation: _, fingerprint: known, ...selection } = query;
  if (before !== undefined && (selection.cursor ?? selection.tail ?? selection.until) !== undefined)
    throw new ApiError("INVALID_REQUEST", "before goes with none of cursor, tail and until.");
  refuseIfReplaced(log, known);
  const end = endOf(log);
  const fingerprint = fingerprintOf(log, end);
  const bounds = { limit, maxBytes, end, signal };
  const page = await (before === undefined
    ? readForward(log, selection, bounds)
    : readBackward(log, selection, before, bounds));
  refuseIfReplaced(log, fingerprint);
  return { ...page, end: Math.max(end, page.cursor), fingerprint };
}

import type { LogItem, LogPage } from "@lifesign/client";

export type Line = Extract<LogItem, { type: "line" }>;
export type LogRow = Exclude<LogItem, { type: "skipped" }>;

/** A stretch of a log with nothing left out, between two offsets. Lines that have no newline yet come last. */
export interface LogWindow {
  rows: readonly LogRow[];
  start: number;
  cursor: number;
}

export const EMPTY_WINDOW: LogWindow = { rows: [], start: 0, cursor: 0 };

/** Every row of a window is in the document, so that any of them can be selected. This bounds the cost, and fits three pages. */
const MOST = { rows: 3000, characters: 3_200_000 };

export const keyOf = (row: LogRow) => (row.type === "line" ? String(row.id) : `gap ${row.cursor}`);

/** An offset from which a page begins with this row, and before which a page does not reach it. */
export const offsetOf = (row: LogRow) =>
  row.type === "line" ? Math.max(row.id, row.cursor - 1) : row.cursor - row.bytes;

const isPartial = (row: LogRow) => row.type === "line" && row.partial;
const rowsOf = (items: readonly LogItem[]) => items.filter((item) => item.type !== "skipped");

export function withLater(window: LogWindow, items: readonly LogItem[], cursor: number): LogWindow {
  const rows = new Map(window.rows.map((row) => [keyOf(row), row]));
  for (const row of rowsOf(items)) {
    const known = rows.get(keyOf(row));
    if (known && !isPartial(known)) continue;
    rows.delete(keyOf(row));
    rows.set(keyOf(row), row);
  }
  const all = [...rows.values()];
  return { ...window, rows: [...all.filter((row) => !isPartial(row)), ...all.filter(isPartial)], cursor };
}

export function withEarlier(window: LogWindow, { items, start = 0 }: LogPage): LogWindow {
  const known = new Set(window.rows.map(keyOf));
  return { ...window, start, rows: [...rowsOf(items).filter((row) => !known.has(keyOf(row))), ...window.rows] };
}

/** How many rows are within the bound, counted from one end. */
export function countFitting(rows: readonly { type: string; text?: string }[], from: "first" | "last"): number {
  let characters = 0;
  for (let count = 0; count < rows.length; count++) {
    characters += rows.at(from === "first" ? count : -1 - count)?.text?.length ?? 0;
    if (count === MOST.rows || characters > MOST.characters) return count;
  }
  return rows.length;
}

export function keepLast(window: LogWindow): LogWindow {
  const excess = window.rows.length - countFitting(window.rows, "last");
  const dropped = window.rows[excess - 1];
  return dropped ? { ...window, rows: window.rows.slice(excess), start: dropped.cursor } : window;
}

export function keepFirst(window: LogWindow): LogWindow {
  const count = countFitting(window.rows, "first");
  const dropped = window.rows[count];
  return dropped ? { ...window, rows: window.rows.slice(0, count), cursor: offsetOf(dropped) } : window;
}

import type { LogItem } from "@lifesign/client";
import { withoutStyles } from "./segments.js";

const MOST = { rows: 200_000, characters: 32_000_000 };
/** Dropping the oldest rows moves all the others, so they are dropped in large batches. */
const KEPT_SHARE = 0.75;

export interface LogRow {
  readonly key: string;
  item: LogItem;
  /** A line's text without its colours, for searching. */
  plain: string;
}

const keyOf = (item: LogItem) => (item.type === "line" ? String(item.id) : `${item.type} ${item.cursor}`);
const plainOf = (item: LogItem) => (item.type === "line" ? withoutStyles(item.text) : "");
const sizeOf = (item: LogItem) => (item.type === "line" ? item.text.length : 0);

/** The part of a log that the page holds, within a bound on memory. */
export class LogBuffer {
  #rows: LogRow[] = [];
  readonly #byKey = new Map<string, LogRow>();
  #characters = 0;
  /** The log begins before the first row. */
  truncated = false;

  snapshot(): readonly LogRow[] {
    return this.#rows.slice();
  }

  append(items: readonly LogItem[]): void {
    for (const row of this.#admit(items)) this.#rows.push(row);
    this.#trim();
  }

  /** Replaces a "skipped" marker with the output that was fetched for it. */
  replace(skipped: LogItem, items: readonly LogItem[]): void {
    const key = keyOf(skipped);
    const index = this.#rows.findIndex((row) => row.key === key);
    if (index < 0) return;
    this.#byKey.delete(key);
    this.#rows = this.#rows.toSpliced(index, 1, ...this.#admit(items));
    this.#trim();
  }

  /** Updates in place each line that was partial, and gives the rows that are new. */
  #admit(items: readonly LogItem[]): LogRow[] {
    return items.flatMap((item) => {
      const key = keyOf(item);
      const known = this.#byKey.get(key);
      if (known && !(known.item.type === "line" && known.item.partial)) return [];
      this.#characters += sizeOf(item) - (known ? sizeOf(known.item) : 0);
      const row = { key, item, plain: plainOf(item) };
      if (known) Object.assign(known, row);
      else this.#byKey.set(key, row);
      return known ? [] : row;
    });
  }

  #trim(): void {
    const over = (dropped: number, share: number) =>
      this.#rows.length - dropped > MOST.rows * share || this.#characters > MOST.characters * share;
    if (!over(0, 1)) return;
    let dropped = 0;
    for (const { key, item } of this.#rows) {
      if (!over(dropped, KEPT_SHARE)) break;
      this.#byKey.delete(key);
      this.#characters -= sizeOf(item);
      dropped++;
    }
    this.#rows = this.#rows.slice(dropped);
    this.truncated = true;
  }
}

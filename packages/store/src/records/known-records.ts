import type { SessionQuery, SessionRecord } from "../types.js";
import { decodeSession } from "./rows.js";

type Row = Record<string, unknown>;

/** The rows that were read last are kept: at least this many, and at most twice as many. */
const KEPT_ROWS = 2_500;
const KEPT_LISTINGS = 8;

function isSameRow(a: Row, b: Row): boolean {
  for (const column in a) if (a[column] !== b[column]) return false;
  return true;
}

/** Gives the same record for the same row, which is then parsed and validated only once. */
export class KnownRecords {
  #recent = new Map<unknown, { row: Row; record: SessionRecord }>();
  #earlier = new Map(this.#recent);
  #listings: { stamp?: string; byQuery: Map<string, SessionRecord[]> } = { byQuery: new Map() };

  decode(path: string, stored: unknown): SessionRecord {
    const row = stored as Row;
    const known = this.#recent.get(row.id) ?? this.#earlier.get(row.id);
    const entry = known && isSameRow(known.row, row) ? known : { row, record: decodeSession(path, row) };
    if (this.#recent.set(row.id, entry).size > KEPT_ROWS) [this.#earlier, this.#recent] = [this.#recent, new Map()];
    return entry.record;
  }

  /** Repeats the answer to a query for as long as the database has the same stamp. */
  listing(stamp: string, query: SessionQuery, select: () => SessionRecord[]): SessionRecord[] {
    if (this.#listings.stamp !== stamp || this.#listings.byQuery.size >= KEPT_LISTINGS)
      this.#listings = { stamp, byQuery: new Map() };
    const key = JSON.stringify(query);
    const records = this.#listings.byQuery.get(key) ?? select();
    this.#listings.byQuery.set(key, records);
    return [...records];
  }
}

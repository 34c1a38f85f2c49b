import type { SessionRecord } from "../types.js";
import { decodeSession } from "./rows.js";

type Row = Record<string, unknown>;

/** The rows that were read last are kept: at least this many, and at most twice as many. */
const KEPT_ROWS = 2_500;

function isSameRow(a: Row, b: Row): boolean {
  for (const column in a) if (a[column] !== b[column]) return false;
  return true;
}

/** Makes a decoder that gives the same record for the same row, which it then parses and validates only once. */
export function rememberingDecoder(): typeof decodeSession {
  let recent = new Map<unknown, { row: Row; record: SessionRecord }>();
  let earlier = new Map(recent);
  return (path, stored) => {
    const row = stored as Row;
    const known = recent.get(row.id) ?? earlier.get(row.id);
    const entry = known && isSameRow(known.row, row) ? known : { row, record: decodeSession(path, row) };
    if (recent.set(row.id, entry).size > KEPT_ROWS) [earlier, recent] = [recent, new Map()];
    return entry.record;
  };
}

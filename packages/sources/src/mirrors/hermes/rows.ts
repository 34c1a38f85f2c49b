// Reads the `sessions` table of Hermes.
import type Database from "@lifesign/sqlite";
import { timeOf } from "../../json.js";
import { type Unknown, unknown } from "../../program.js";
import { columnsOf, readDatabase } from "../sqlite.js";

export type Row = Record<string, unknown>;

/** `select` reads those of the wanted columns that the table has. */
export interface SessionTable {
  db: Database.Database;
  select: string;
  columns: Set<string>;
}

const BATCH = 500;
export const TIMES = ["last_activity_at", "ended_at", "started_at"];
const WANTED = ["id", "title", "cwd", "end_reason", "parent_session_id", "source", "model_config", ...TIMES];

export const idOf = (row: Row) => String(row.id).trim();
export const textOf = (value: unknown) => (typeof value === "string" && value !== "" ? value : undefined);
export const activeAt = (row: Row) => Math.max(...TIMES.map((name) => timeOf(row[name]) ?? 0));

/** Columns come and go without a change of version, so only `id` is relied on. */
export function withSessions<T>(store: string, read: (table: SessionTable) => T) {
  return readDatabase(store, (db): T | Unknown => {
    const columns = columnsOf(db, "sessions");
    if (!columns.has("id")) return unknown(`${store} has no table of sessions`);
    return read({
      db,
      select: `SELECT ${WANTED.filter((name) => columns.has(name)).join(", ")} FROM sessions`,
      columns,
    });
  });
}

export function rowsById({ db, select }: SessionTable, ids: string[]): Map<string, Row> {
  const rows = new Map<string, Row>();
  // The index serves the first pass. The second is for ids that were stored with spaces around them, or as numbers.
  for (const key of ["id", "trim(id, char(9, 10, 13, 32))"]) {
    const wanted = ids.filter((id) => !rows.has(id));
    for (let at = 0; at < wanted.length; at += BATCH) {
      const batch = wanted.slice(at, at + BATCH);
      const statement = db.prepare(`${select} WHERE ${key} IN (${batch.map(() => "?").join(",")})`);
      for (const row of statement.all(batch) as Row[]) rows.set(idOf(row), row);
    }
  }
  return rows;
}

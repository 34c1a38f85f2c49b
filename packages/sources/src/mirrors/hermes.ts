import { readdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type Database from "@lifesign/sqlite";
import { failureOf } from "../files.js";
import { timeOf } from "../json.js";
import { type Unknown, unknown } from "../program.js";
import { absent, type Sighting } from "../source.js";
import type { Mirror } from "./mirror.js";
import { columnsOf, readDatabase } from "./sqlite.js";

type Row = Record<string, unknown>;

const WINDOW = 200;
const BATCH = 500;
const TIMES = ["last_activity_at", "ended_at", "started_at"];
const WANTED = ["id", "title", "cwd", "end_reason", ...TIMES];

/** Hermes keeps one `state.db` for each profile, and records no process. */
export const hermes: Mirror = {
  name: "hermes",
  home: (env) => env.HERMES_HOME || join(env.HOME ?? homedir(), ".hermes"),
  stores: (home) =>
    home.endsWith(".db") ? [home] : [home, ...profilesOf(home)].map((folder) => join(folder, "state.db")),

  list: (store) =>
    withSessions(store, (db, select, columns) => {
      const times = TIMES.filter((name) => columns.has(name)).map((name) => `coalesce(${name}, 0)`);
      const shown = ["archived", "hidden"].filter((name) => columns.has(name)).map((name) => `${name} IS NOT 1`);
      const order = times.length > 0 ? `max(0, ${times.join(", ")}) DESC` : "id";
      const sql = `${select} WHERE ${["id IS NOT NULL", ...shown].join(" AND ")} ORDER BY ${order} LIMIT ?`;
      const found = db.prepare(sql).all(WINDOW + 1) as Row[];
      const rows = found.slice(0, WINDOW).map((row) => {
        return { id: idOf(row), alias: idOf(row), title: textOf(row.title) ?? null, activeAt: activeAt(row) };
      });
      return { verdict: "listed", rows, windowed: found.length > WINDOW } as const;
    }),

  existingIds: (store, ids) => withSessions(store, (db, select) => new Set(rowsById(db, select, ids).keys())),

  look: (targets) =>
    withSessions(targets[0]?.server ?? "", (db, select) => {
      const ids = targets.map(({ name }) => name);
      const [rows, leased] = [rowsById(db, select, ids), leasedIds(db)];
      return ids.map((id) => sightingOf(rows.get(id), leased.has(id)));
    }),
};

const idOf = (row: Row) => String(row.id).trim();
const textOf = (value: unknown) => (typeof value === "string" && value !== "" ? value : undefined);
const activeAt = (row: Row) => Math.max(...TIMES.map((name) => timeOf(row[name]) ?? 0)) || null;

function profilesOf(home: string): string[] {
  const folder = join(home, "profiles");
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch (error) {
    // Profiles that were mirrored before are checked by their own paths, and warned of then.
    failureOf(folder, error);
    return [];
  }
}

/** Columns come and go without a change of version, so only `id` is relied on. */
function withSessions<T>(store: string, read: (db: Database.Database, select: string, columns: Set<string>) => T) {
  return readDatabase(store, (db): T | Unknown => {
    const columns = columnsOf(db, "sessions");
    if (!columns.has("id")) return unknown(`${store} has no table of sessions`);
    return read(db, `SELECT ${WANTED.filter((name) => columns.has(name)).join(", ")} FROM sessions`, columns);
  });
}

function rowsById(db: Database.Database, select: string, ids: string[]): Map<string, Row> {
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

function leasedIds(db: Database.Database): Set<string> {
  const columns = columnsOf(db, "session_turn_leases");
  if (!columns.has("conversation_id") || !columns.has("expires_at")) return new Set();
  const leases = db.prepare("SELECT conversation_id AS id, expires_at FROM session_turn_leases").all() as Row[];
  return new Set(leases.filter((lease) => (timeOf(lease.expires_at) ?? 0) > Date.now()).map(idOf));
}

function sightingOf(row: Row | undefined, leased: boolean): Sighting {
  if (!row) return unknown("Hermes no longer has its record");
  const facts = { startedAt: timeOf(row.started_at), cwd: textOf(row.cwd) };
  const endedAt = timeOf(row.ended_at);
  if (endedAt !== undefined) {
    const word = textOf(row.end_reason) ?? "ended";
    // Hermes reaps a session whose process vanished, and the time is that of the reaping.
    const orderly = !word.endsWith("orphan_reap");
    const status = { word, exitCode: null, endedAt: orderly ? endedAt : null, orderly };
    return { ...absent("Hermes has ended it"), ...facts, status };
  }
  if (leased)
    return { verdict: "present", activity: "working", detail: "Hermes holds a current turn lease on it", ...facts };
  return { ...unknown("Hermes has recorded no end, but names no process and holds no turn lease"), ...facts };
}

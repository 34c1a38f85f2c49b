import { readdirSync } from "node:fs";
import { join } from "node:path";
import { userHome } from "@lifesign/internal/user-home";
import { failureOf } from "../../files.js";
import { timeOf } from "../../json.js";
import { unknown } from "../../program.js";
import { absent, type Sighting } from "../../source.js";
import type { Mirror } from "../mirror.js";
import { type Chain, chainFinder, wasCompressed } from "./chain.js";
import { currentLeases, sightLease } from "./leases.js";
import { activeAt, idOf, type Row, rowsById, TIMES, textOf, withSessions } from "./rows.js";

const WINDOW = 200;
/** With these, Hermes closes a session whose process vanished, up to a week later. The time is that of the clean-up. */
const CLEAN_UP = /orphan_reap$|^orphaned_compression$/;

/** Hermes keeps one `state.db` for each profile. A conversation is known by the first row of its chain. */
export const hermes: Mirror = {
  name: "hermes",
  home: (env) => env.HERMES_HOME || join(userHome(env), ".hermes"),
  stores: (home) =>
    home.endsWith(".db") ? [home] : [home, ...profilesOf(home)].map((folder) => join(folder, "state.db")),

  list: (store) =>
    withSessions(store, (table) => {
      const { db, select, columns } = table;
      const times = TIMES.filter((name) => columns.has(name)).map((name) => `coalesce(${name}, 0)`);
      const shown = ["archived", "hidden"].filter((name) => columns.has(name)).map((name) => `${name} IS NOT 1`);
      const order = times.length > 0 ? `max(0, ${times.join(", ")}) DESC` : "id";
      const sql = `${select} WHERE ${["id IS NOT NULL", ...shown].join(" AND ")} ORDER BY ${order} LIMIT ?`;
      const found = db.prepare(sql).all(WINDOW + 1) as Row[];
      const chains = found.slice(0, WINDOW).map(chainFinder(table));
      const rows = [...new Map(chains.map((chain) => [idOf(chain.root), chain]))].map(([id, { root, tip }]) => {
        const title = textOf(tip.title) ?? textOf(root.title) ?? null;
        return { id, alias: idOf(tip), title, activeAt: activeAt(tip) || null };
      });
      return { verdict: "listed", rows, windowed: found.length > WINDOW } as const;
    }),

  existingIds: (store, ids) => withSessions(store, (table) => new Set(rowsById(table, ids).keys())),

  look: (targets, { probe }) =>
    withSessions(targets[0]?.server ?? "", (table) => {
      const ids = targets.map(({ name }) => name);
      const [rows, leases, chainOf] = [rowsById(table, ids), currentLeases(table.db), chainFinder(table)];
      return ids.map((id) => {
        const row = rows.get(id);
        if (!row) return unknown("Hermes no longer has its record");
        const chain = chainOf(row);
        const lease = leases.get(idOf(chain.root));
        return sightingOf(chain, lease && sightLease(lease, probe));
      });
    }),
};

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

function sightingOf({ root, tip }: Chain, byLease: Sighting | undefined): Sighting {
  const facts = { startedAt: timeOf(root.started_at), cwd: textOf(tip.cwd) };
  const endedAt = timeOf(tip.ended_at);
  // Hermes marks a session as ended when a client disconnects, though its turn goes on.
  if (byLease && (byLease.verdict === "present" || endedAt === undefined)) return { ...byLease, ...facts };
  if (endedAt === undefined)
    return { ...unknown("Hermes has recorded no end, but names no process and holds no turn lease"), ...facts };
  if (wasCompressed(tip)) return { ...unknown("Hermes compressed it, and has no row that continues it"), ...facts };
  const word = textOf(tip.end_reason) ?? "ended";
  const orderly = !CLEAN_UP.test(word);
  const status = { word, exitCode: null, endedAt: orderly ? endedAt : null, orderly };
  return { ...absent("Hermes has ended it"), ...facts, status };
}

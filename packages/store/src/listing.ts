import { SESSION_COLUMNS } from "./records/rows.js";
import type { SessionQuery } from "./types.js";

const LIVE = "SELECT seq FROM sessions INDEXED BY sessions_by_noticed WHERE noticed_at IS NULL";
const ENDED = "SELECT seq FROM sessions INDEXED BY sessions_by_noticed WHERE noticed_at >= @endedSince";
const KEY_HOLDER = "SELECT seq FROM sessions INDEXED BY sessions_by_held_key WHERE key = @key AND noticed_at IS NULL";

const IN_IDS = "id IN (SELECT value FROM json_each(@ids))";
const WITH_IDS = `SELECT seq FROM sessions WHERE ${IN_IDS}`;

/** Uses the index of live names, or each start would read every live session to see whether its name is free. */
const NAME_HOLDERS =
  "SELECT seq FROM sessions INDEXED BY sessions_by_live_name WHERE name = @name AND noticed_at IS NULL";

/** SQLite compiles a statement again for every run if its limit is a bare parameter, which takes ten times as long. */
export const limitOf = (parameter: string) => `LIMIT CAST(@${parameter} AS INTEGER)`;

function candidatesOf(query: SessionQuery, conditions: string[]): string | undefined {
  if (query.ids && query.endedSince === undefined) return WITH_IDS;
  if (query.live && query.key !== undefined) return KEY_HOLDER;
  if (query.live && query.name !== undefined) return NAME_HOLDERS;
  if (query.live) return query.kind === undefined ? LIVE : `${LIVE} AND kind = @kind`;
  if (query.endedSince === undefined) return undefined;
  const live = query.live === false ? "" : `${LIVE} UNION ALL `;
  if (query.endedLimit === undefined) return `${live}${ENDED}`;
  const latest = `${[ENDED, ...conditions].join(" AND ")} ORDER BY noticed_at DESC, seq DESC ${limitOf("endedLimit")}`;
  return `${live}SELECT seq FROM (${latest})`;
}

export function listingParameters(query: SessionQuery): object {
  const { ids, outcomes, withoutDetails, limit = -1 } = query;
  return {
    ...query,
    ids: JSON.stringify(ids),
    outcomes: JSON.stringify(outcomes),
    withoutDetails: JSON.stringify(withoutDetails),
    limit,
  };
}

/** The SQL of a listing, for the values of `listingParameters`. */
export function listingSql(query: SessionQuery): string {
  const fields = (["kind", "project", "owner", "name", "alias", "key"] as const).filter((f) => query[f] !== undefined);
  const conditions = fields.map((field) => `${field} = @${field}`);
  if (query.ids) conditions.push(IN_IDS);
  if (query.exceptState !== undefined) conditions.push("body ->> '$.state' IS NOT @exceptState");
  if (query.outcomes) conditions.push("body ->> '$.ending.outcome' IN (SELECT value FROM json_each(@outcomes))");
  if (query.withoutDetails) {
    const keys = "SELECT value FROM json_each(@withoutDetails)";
    conditions.push(`NOT EXISTS (SELECT 1 FROM json_each(body, '$.details') AS detail WHERE detail.key IN (${keys}))`);
  }
  const candidates = candidatesOf(query, conditions);
  if (candidates) conditions.push(`seq IN (${candidates})`);
  if (query.live !== undefined) conditions.push(`noticed_at IS ${query.live ? "" : "NOT "}NULL`);
  if (query.before !== undefined) {
    conditions.push("(created_at, seq) < (SELECT created_at, seq FROM sessions WHERE id = @before)");
  }
  // Left to itself, the planner may walk the whole history in order, to save sorting the few live sessions.
  return `SELECT ${SESSION_COLUMNS} FROM sessions ${candidates ? "NOT INDEXED" : ""}
    WHERE ${conditions.join(" AND ") || "TRUE"} ORDER BY created_at DESC, seq DESC ${limitOf("limit")}`;
}

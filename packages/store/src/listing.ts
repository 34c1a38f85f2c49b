import { SESSION_COLUMNS } from "./records/rows.js";
import type { SessionQuery } from "./types.js";

const LIVE = "SELECT seq FROM sessions INDEXED BY sessions_by_noticed WHERE noticed_at IS NULL";
const ENDED = "SELECT seq FROM sessions INDEXED BY sessions_by_noticed WHERE noticed_at >= @endedSince";
const KEY_HOLDER = "SELECT seq FROM sessions INDEXED BY sessions_by_held_key WHERE key = @key AND noticed_at IS NULL";

/** Uses the index of live names, or each start would read every live session to see whether its name is free. */
const NAME_HOLDERS =
  "SELECT seq FROM sessions INDEXED BY sessions_by_live_name WHERE name = @name AND noticed_at IS NULL";

function candidatesOf(query: SessionQuery, conditions: string[]): string | undefined {
  if (query.live && query.key !== undefined) return KEY_HOLDER;
  if (query.live) return query.name === undefined ? LIVE : NAME_HOLDERS;
  if (query.endedSince === undefined) return undefined;
  if (query.endedLimit === undefined) return `${LIVE} UNION ALL ${ENDED}`;
  const latest = `${[ENDED, ...conditions].join(" AND ")} ORDER BY noticed_at DESC, seq DESC LIMIT @endedLimit`;
  return `${LIVE} UNION ALL SELECT seq FROM (${latest})`;
}

/** The SQL of a listing. Its parameters are the query's own fields, and `limit` always. */
export function listingSql(query: SessionQuery): string {
  const fields = (["kind", "project", "owner", "name", "alias", "key"] as const).filter((f) => query[f] !== undefined);
  const conditions = fields.map((field) => `${field} = @${field}`);
  const candidates = candidatesOf(query, conditions);
  if (candidates) conditions.push(`seq IN (${candidates})`);
  if (query.live === false) conditions.push("noticed_at IS NOT NULL");
  if (query.before !== undefined) {
    conditions.push("(created_at, seq) < (SELECT created_at, seq FROM sessions WHERE id = @before)");
  }
  // Left to itself, the planner may walk the whole history in order, to save sorting the few live sessions.
  return `SELECT ${SESSION_COLUMNS} FROM sessions ${candidates ? "NOT INDEXED" : ""}
    WHERE ${conditions.join(" AND ") || "TRUE"} ORDER BY created_at DESC, seq DESC LIMIT @limit`;
}

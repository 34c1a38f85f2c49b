import type { Access } from "./database/access.js";
import { decodeSession, SESSION_COLUMNS } from "./records/rows.js";
import { acceptArgument, retentionFilter, retentionPolicy } from "./records/schemas.js";
import type { RetentionPolicy, SessionRecord } from "./types.js";

/** 30 days, 10,000 ended sessions and 1 GB of their logs. */
export const DEFAULT_RETENTION: Readonly<RetentionPolicy> = Object.freeze({
  maxAgeMs: 30 * 24 * 60 * 60 * 1000,
  maxCount: 10_000,
  maxBytes: 2 ** 30,
});

export function expiredSessions(access: Access, now: number, policy: unknown, filter: unknown): SessionRecord[] {
  const {
    maxAgeMs = DEFAULT_RETENTION.maxAgeMs,
    maxCount = DEFAULT_RETENTION.maxCount,
    maxBytes = DEFAULT_RETENTION.maxBytes,
  } = acceptArgument(retentionPolicy, policy, "retention policy");
  const scope = acceptArgument(retentionFilter, filter, "filter");
  const fields = (["project", "owner"] as const).filter((field) => scope[field] !== undefined);
  // Live sessions use none of the allowance, or busy ones would push out a result that nobody has read yet.
  // A session without a log is never removed for bytes, as that would free none.
  const sql = `SELECT ${SESSION_COLUMNS} FROM sessions WHERE seq IN (
      SELECT seq FROM (
        SELECT seq, ended_at, log_bytes, count(*) OVER newer AS place, total(log_bytes) OVER newer AS bytes
        FROM sessions WHERE ended_at IS NOT NULL ${fields.map((field) => `AND ${field} = @${field}`).join(" ")}
        WINDOW newer AS (ORDER BY ended_at DESC, seq DESC ROWS UNBOUNDED PRECEDING)
      ) WHERE ended_at <= @cutoff OR place > @maxCount OR (bytes > @maxBytes AND log_bytes > 0)
    ) ORDER BY ended_at, seq`;
  const rows = access.read(() => access.all(sql, { ...scope, cutoff: now - maxAgeMs, maxCount, maxBytes }));
  return rows.map((row) => decodeSession(access.path, row));
}

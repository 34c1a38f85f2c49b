import type { Access } from "./database/access.js";
import { limitOf } from "./listing.js";
import { limitJson, limitText } from "./records/limits.js";
import { decodeEvent, EVENT_COLUMNS } from "./records/rows.js";
import { acceptArgument, eventQuery, time } from "./records/schemas.js";
import type { EventRecord, NewEvent } from "./types.js";

/** The history. Each event is written in the same transaction as the change that it tells of. */
export interface Events {
  /** Oldest first, starting after the cursor `after`. */
  list(query?: { after?: number; sessionId?: string; limit?: number }): EventRecord[];
  /** The highest cursor ever given out, or 0. */
  latestCursor(): number;
  /** Drops events from before this time whose session no longer exists, and returns how many. */
  trim(before: number): number;
}

export function appendEvent(access: Access, sessionId: string, at: number, { type, data = null }: NewEvent): void {
  limitText("event type", type);
  limitJson("event data", data);
  const sql = "INSERT INTO events (session_id, at, type, data) VALUES (?, ?, ?, ?)";
  access.run(sql, sessionId, at, type, JSON.stringify(data));
}

export function eventsIn(access: Access): Events {
  return {
    list(query = {}) {
      const { after = 0, sessionId, limit = -1 } = acceptArgument(eventQuery, query, "event query");
      const sql = `SELECT ${EVENT_COLUMNS} FROM events WHERE cursor > @after
        ${sessionId === undefined ? "" : "AND session_id = @sessionId"} ORDER BY cursor ${limitOf("limit")}`;
      return access
        .read(() => access.all(sql, { after, sessionId, limit }))
        .map((row) => decodeEvent(access.path, row));
    },
    latestCursor() {
      const row = access.read(() => access.get("SELECT seq FROM sqlite_sequence WHERE name = 'events'"));
      return (row as { seq: number } | undefined)?.seq ?? 0;
    },
    trim(before) {
      acceptArgument(time, before, "time");
      // Only "removed" events outlive their session.
      const sql = `DELETE FROM events WHERE type = 'removed' AND at < ?
        AND NOT EXISTS (SELECT 1 FROM sessions WHERE sessions.id = events.session_id)`;
      return access.write(() => access.run(sql, before));
    },
  };
}

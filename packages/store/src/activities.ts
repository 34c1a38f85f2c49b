import type { Access } from "./database/access.js";
import { limitIdentity, limitText } from "./records/limits.js";
import { ACTIVITY_COLUMNS, decodeActivity } from "./records/rows.js";
import { acceptArgument, acceptRecord, activityQuery, newActivity, wholeNumber } from "./records/schemas.js";
import { requireSession } from "./sessions.js";
import type { ActivityRecord, Identity } from "./types.js";

/** Processes that work on behalf of a session. A session may have many. */
export interface Activities {
  /** Throws `SESSION_NOT_FOUND` if there is no such session. */
  register(activity: { sessionId: string; process: Identity; label?: string | null }): ActivityRecord;
  /** Oldest first. */
  list(query?: { sessionId?: string }): ActivityRecord[];
  /** False if it was already gone. Ids are never used again. */
  remove(id: number): boolean;
}

export function activitiesIn(access: Access, now: () => number): Activities {
  return {
    register(activity) {
      const { sessionId, process, label = null } = acceptRecord(newActivity, activity, "activity");
      limitText("label", label);
      limitIdentity("process", process);
      const sql = `INSERT INTO activities (session_id, process, label, started_at) VALUES (?, ?, ?, ?)
        RETURNING ${ACTIVITY_COLUMNS}`;
      return access.write(() => {
        requireSession(access, sessionId, "Register the activity for one that exists.");
        return decodeActivity(access.path, access.get(sql, sessionId, JSON.stringify(process), label, now()));
      });
    },
    list(query = {}) {
      const { sessionId } = acceptArgument(activityQuery, query, "activity query");
      const sql = `SELECT ${ACTIVITY_COLUMNS} FROM activities
        ${sessionId === undefined ? "" : "WHERE session_id = @sessionId"} ORDER BY id`;
      return access.read(() => access.all(sql, { sessionId })).map((row) => decodeActivity(access.path, row));
    },
    remove(id) {
      acceptArgument(wholeNumber, id, "activity id");
      return access.write(() => access.run("DELETE FROM activities WHERE id = ?", id) > 0);
    },
  };
}

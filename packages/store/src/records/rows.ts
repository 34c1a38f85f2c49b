import type { ActivityRecord, EventRecord, SessionRecord } from "../types.js";
import { acceptRow, activityRecord, eventRecord, sessionRecord } from "./schemas.js";

type Row = Record<string, unknown>;

export const SESSION_COLUMNS =
  "id, revision, kind, name, alias, key, project, owner, created_at AS createdAt, log_bytes AS logBytes, body";
export const ACTIVITY_COLUMNS = "id, session_id AS sessionId, process, label, started_at AS startedAt";
export const EVENT_COLUMNS = "cursor, session_id AS sessionId, at, type, data";

/** Fields that queries need get a column each. The rest share one JSON body. */
export function encodeSession(session: SessionRecord): Row {
  const { id, revision, kind, name, alias, key, project, owner, createdAt, logBytes, ...body } = session;
  const noticedAt = body.ending?.noticedAt ?? null;
  const derived = { noticedAt, endedAt: body.ending?.endedAt ?? noticedAt, body: JSON.stringify(body) };
  return { id, revision, kind, name, alias, key, project, owner, createdAt, logBytes, ...derived };
}

export function decodeSession(path: string, stored: unknown): SessionRecord {
  const row = stored as Row;
  return acceptRow(sessionRecord, path, `session ${JSON.stringify(row.id)}`, () =>
    Object.assign(JSON.parse(String(row.body)) ?? {}, row),
  );
}

export function decodeActivity(path: string, stored: unknown): ActivityRecord {
  const row = stored as Row;
  return acceptRow(activityRecord, path, `activity ${row.id}`, () => ({
    ...row,
    process: JSON.parse(String(row.process)),
  }));
}

export function decodeEvent(path: string, stored: unknown): EventRecord {
  const row = stored as Row;
  return acceptRow(eventRecord, path, `event ${row.cursor}`, () => ({ ...row, data: JSON.parse(String(row.data)) }));
}

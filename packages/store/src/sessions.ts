import type { Access } from "./database/access.js";
import { storeError } from "./errors.js";
import { appendEvent } from "./events.js";
import { listingParameters, listingSql } from "./listing.js";
import { applyChanges, eventsOfChange } from "./records/changes.js";
import type { KnownRecords } from "./records/known-records.js";
import { decodeSession, encodeSession, SESSION_COLUMNS } from "./records/rows.js";
import * as schemas from "./records/schemas.js";
import { acceptArgument, acceptRecord } from "./records/schemas.js";
import { expiredSessions } from "./retention.js";
import type { NewEvent, NewSession, RetentionPolicy, SessionChanges, SessionQuery, SessionRecord } from "./types.js";

/** The sessions. "Newest" goes by `createdAt`, then by the order of creation. */
export interface Sessions {
  /** Throws `ID_TAKEN`, or `KEY_HELD` with the `holderId`. */
  create(fields: NewSession): SessionRecord;
  get(id: string): SessionRecord | undefined;
  /** The first that matches: that id, the newest of that name, the newest with that alias, up to 10 ids with that prefix. */
  find(ref: string): SessionRecord[];
  /** Newest first. Throws `SESSION_NOT_FOUND` if the session named by `before` is gone. */
  list(query?: SessionQuery): SessionRecord[];
  /** How many sessions have no ending. It reads only an index. */
  countLive(): number;
  /** Compare and swap: undefined if the revision has moved on or the session is gone. Throws `ENDING_FINAL` or `KEY_HELD`. */
  update(id: string, revision: number, changes: SessionChanges, event?: NewEvent): SessionRecord | undefined;
  /** Compare and swap. Takes the session's activities and events with it, and leaves one "removed" event. */
  remove(id: string, revision: number): boolean;
  /** The ended sessions past the policy's limits, oldest ending first. The limits apply within the filter. Removes nothing. */
  expired(policy?: Partial<RetentionPolicy>, filter?: { project?: string; owner?: string }): SessionRecord[];
  /** The size of the logs of the sessions whose ending was noticed at or after this time. */
  logBytesSince(time: number): number;
}

const BY_ID = `SELECT ${SESSION_COLUMNS} FROM sessions WHERE id = ?`;
// A range, not LIKE, so that the text is never a pattern. No UTF-8 text holds the byte FF.
const BY_PREFIX = `SELECT ${SESSION_COLUMNS} FROM sessions WHERE id >= @ref AND id < @ref || x'ff' ORDER BY id LIMIT 10`;
const INSERT = `INSERT INTO sessions
  (id, revision, kind, name, alias, key, project, owner, created_at, noticed_at, ended_at, log_bytes, body) VALUES
  (@id, @revision, @kind, @name, @alias, @key, @project, @owner, @createdAt, @noticedAt, @endedAt, @logBytes, @body)
  RETURNING ${SESSION_COLUMNS}`;
const UPDATE = `UPDATE sessions SET revision = @revision, kind = @kind, name = @name, alias = @alias, key = @key,
  project = @project, owner = @owner, noticed_at = @noticedAt, ended_at = @endedAt, log_bytes = @logBytes, body = @body
  WHERE id = @id RETURNING ${SESSION_COLUMNS}`;
// A new session starts above every revision that was removed, so a stale one cannot match a re-created id.
const NEW_ID_AND_REVISION = `SELECT lower(hex(randomblob(6))) AS id, max(highest_removed) + 1 AS revision FROM revisions`;

const exists = (access: Access, id: string) => access.get("SELECT 1 FROM sessions WHERE id = ?", id) !== undefined;

export function requireSession(access: Access, id: string, advice: string): void {
  if (exists(access, id)) return;
  throw storeError("SESSION_NOT_FOUND", `the store ${access.path} has no session ${JSON.stringify(id)}`, advice);
}

export function sessionsIn(access: Access, now: () => number, known?: KnownRecords): Sessions {
  const decode = (row: unknown) => (known ? known.decode(access.path, row) : decodeSession(access.path, row));
  const select = (sql: string, parameters: unknown) => access.all(sql, parameters).map(decode);
  const matching = (query: SessionQuery) => select(listingSql(query), listingParameters(query));

  function refuseHeldKey({ id, key, ending }: SessionRecord): void {
    const [holder] = key === null || ending ? [] : matching({ live: true, key });
    if (!holder || holder.id === id) return;
    const detail = `session ${holder.id} in ${access.path} holds the key ${JSON.stringify(key)}`;
    throw storeError("KEY_HELD", detail, "End it, or use another key.", { holderId: holder.id });
  }

  function save(before: SessionRecord | undefined, after: SessionRecord, ...own: NewEvent[]): SessionRecord {
    refuseHeldKey(after);
    const row = access.get(before ? UPDATE : INSERT, encodeSession(after));
    for (const event of [...eventsOfChange(before, after), ...own]) appendEvent(access, after.id, now(), event);
    return decode(row);
  }

  function acceptVersion(id: string, revision: number): void {
    acceptArgument(schemas.anyText, id, "session id");
    acceptArgument(schemas.wholeNumber, revision, "revision");
  }

  return {
    create(fields) {
      const given = acceptRecord(schemas.newSession, fields, "session");
      return access.write(() => {
        const session = applyChanges({ ...(access.get(NEW_ID_AND_REVISION) as object), createdAt: now() }, given);
        if (exists(access, session.id)) {
          const detail = `the store ${access.path} already has a session ${JSON.stringify(session.id)}`;
          throw storeError("ID_TAKEN", detail, "Use another id.");
        }
        return save(undefined, session);
      });
    },
    get(id) {
      acceptArgument(schemas.anyText, id, "session id");
      return access.read(() => select(BY_ID, id)[0]);
    },
    find(ref) {
      acceptArgument(schemas.anyText, ref, "reference");
      return access.read(() => {
        if (ref === "") return [];
        const exact =
          select(BY_ID, ref)[0] ?? matching({ name: ref, limit: 1 })[0] ?? matching({ alias: ref, limit: 1 })[0];
        return exact ? [exact] : select(BY_PREFIX, { ref });
      });
    },
    list(query = {}) {
      const accepted = acceptArgument(schemas.sessionQuery, query, "session query");
      return access.read(() => {
        if (accepted.before !== undefined) requireSession(access, accepted.before, "List again from the first page.");
        const stamp = accepted.live && known ? access.stamp : undefined;
        return known && stamp ? known.listing(stamp, accepted, () => matching(accepted)) : matching(accepted);
      });
    },
    countLive() {
      const sql = "SELECT count(*) AS live FROM sessions WHERE noticed_at IS NULL";
      return (access.read(() => access.get(sql)) as { live: number }).live;
    },
    update(id, revision, changes, event) {
      acceptVersion(id, revision);
      const given = acceptRecord(schemas.sessionChanges, changes, "change");
      const own = event === undefined ? [] : [acceptRecord(schemas.newEvent, event, "event")];
      return access.write(() => {
        const [before] = select(BY_ID, id);
        if (before?.revision !== revision) return undefined;
        return save(before, applyChanges({ ...before, revision: revision + 1 }, given), ...own);
      });
    },
    remove(id, revision) {
      acceptVersion(id, revision);
      return access.write(() => {
        if (access.run("DELETE FROM sessions WHERE id = ? AND revision = ?", id, revision) === 0) return false;
        access.run("UPDATE revisions SET highest_removed = max(highest_removed, ?)", revision);
        access.run("DELETE FROM events WHERE session_id = ?", id);
        appendEvent(access, id, now(), { type: "removed" });
        return true;
      });
    },
    expired: (policy = {}, filter = {}) => expiredSessions(access, now(), policy, filter),
    logBytesSince(time) {
      acceptArgument(schemas.time, time, "time");
      const sql = "SELECT total(log_bytes) AS bytes FROM sessions WHERE noticed_at >= ?";
      return (access.read(() => access.get(sql, time)) as { bytes: number }).bytes;
    },
  };
}

import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { isAddonError } from "@lifesign/internal/sqlite-addon";
import { isSystemError, unlessSystemError } from "@lifesign/internal/system-error";
import Database from "@lifesign/sqlite";
import { NotifyError } from "../errors.js";

const VERSION = 1;

const SCHEMA = `
  CREATE TABLE position (only INTEGER PRIMARY KEY CHECK (only = 1), value TEXT NOT NULL);
  CREATE TABLE seen (seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE);
  CREATE TABLE queue (
    seq INTEGER PRIMARY KEY AUTOINCREMENT, channel TEXT NOT NULL, queued_at INTEGER NOT NULL,
    strikes INTEGER NOT NULL DEFAULT 0, body TEXT NOT NULL
  );
  CREATE INDEX queue_by_channel ON queue (channel);
  CREATE TABLE channels (
    name TEXT PRIMARY KEY, delivered INTEGER NOT NULL DEFAULT 0,
    failures INTEGER NOT NULL DEFAULT 0, failure TEXT,
    paused_at INTEGER NOT NULL DEFAULT 0, paused_until INTEGER NOT NULL DEFAULT 0,
    given_up INTEGER NOT NULL DEFAULT 0, given_up_at INTEGER, given_up_reason TEXT
  );
  PRAGMA user_version = ${VERSION};`;

/** Made when it is first needed. A reader that does not know it loses nothing, so the version stays. */
export const MOVES_TABLE = `CREATE TABLE IF NOT EXISTS chat_moves (
  channel TEXT PRIMARY KEY, old_id TEXT NOT NULL, new_id INTEGER NOT NULL
)`;

/** Turns the failures of SQLite and of the file system into ones that name the outbox. */
export function withOutboxErrors<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    if (error instanceof SyntaxError || /^SQLITE_(CORRUPT|NOTADB)/.test(code))
      throw new NotifyError("OUTBOX_DAMAGED", `The outbox ${path} is damaged.`, { cause: error });
    if (isAddonError(error))
      throw new NotifyError("OUTBOX_UNAVAILABLE", `The outbox ${path} cannot be used. ${error.message}`, {
        cause: error,
      });
    if (!(error instanceof Database.SqliteError || isSystemError(error))) throw error;
    const message = `The outbox ${path} cannot be used (${code}). Check its permissions and the disk.`;
    throw new NotifyError("OUTBOX_UNAVAILABLE", message, { cause: error });
  }
}

/** Creates the file with mode 0600. It holds jobs' output, and SQLite would let the umask decide who can read it. */
export function createPrivately(path: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  unlessSystemError(() => writeFileSync(path, "", { flag: "wx", mode: 0o600 }), "EEXIST");
}

/** The journal is the rollback kind, which unlike WAL can be read from a read-only folder. */
export function connect(path: string): Database.Database {
  const database = new Database(path, { fileMustExist: true, timeout: 2000 });
  try {
    const version = () => database.pragma("user_version", { simple: true }) as number;
    if (version() === 0) database.transaction(() => version() === 0 && database.exec(SCHEMA)).immediate();
    if (version() > VERSION)
      throw new NotifyError("OUTBOX_TOO_NEW", `The outbox ${path} was written by a newer version. Upgrade to use it.`);
    if (database.pragma("quick_check(1)", { simple: true }) !== "ok")
      throw new NotifyError("OUTBOX_DAMAGED", `The outbox ${path} is damaged.`);
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

/** Renames a damaged outbox, over any earlier damaged one, and returns its new path. */
export function setAside(path: string): string {
  renameSync(path, `${path}.damaged`);
  rmSync(`${path}-journal`, { force: true });
  return `${path}.damaged`;
}

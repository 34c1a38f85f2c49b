import { closeSync, existsSync, openSync, rmSync } from "node:fs";
import { isSystemError } from "@lifesign/internal/system-error";
import Database from "@lifesign/sqlite";

const FORMAT_VERSION = 1;
const LOCK_WAIT_MS = 2_000;

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS files (path TEXT PRIMARY KEY, position TEXT NOT NULL) WITHOUT ROWID;
  CREATE TABLE IF NOT EXISTS calls (
    agent TEXT NOT NULL, conversationId TEXT NOT NULL, id TEXT NOT NULL,
    at INTEGER NOT NULL, model TEXT NOT NULL, cwd TEXT, aside INTEGER NOT NULL,
    input INTEGER NOT NULL, output INTEGER NOT NULL,
    cacheRead INTEGER NOT NULL, cacheWrite INTEGER NOT NULL, cacheWriteHour INTEGER NOT NULL,
    isCopy INTEGER NOT NULL,
    UNIQUE (agent, id, conversationId)
  );
  CREATE INDEX IF NOT EXISTS calls_by_conversation ON calls (agent, conversationId, at);
  PRAGMA user_version = ${FORMAT_VERSION};`;

const versionOf = (database: Database.Database) => database.pragma("user_version", { simple: true });

export const isDatabaseError = (error: unknown) => error instanceof Database.SqliteError;

const isDamage = (error: unknown) => isDatabaseError(error) && /^SQLITE_(CORRUPT|NOTADB)/.test(error.code);

/** Undefined if the file is of another version, or if its folder is missing or cannot be written. */
export function openLedgerFile(path: string): Database.Database | undefined {
  try {
    closeSync(openSync(path, "a", 0o600));
  } catch (error) {
    if (isSystemError(error)) return undefined;
    throw error;
  }
  const database = new Database(path, { timeout: LOCK_WAIT_MS });
  try {
    if (versionOf(database) === 0) database.transaction(() => database.exec(SCHEMA)).immediate();
    if (versionOf(database) === FORMAT_VERSION) return database;
  } catch (error) {
    database.close();
    throw error;
  }
  database.close();
  return undefined;
}

/** The transcripts can be read again, so a damaged ledger is deleted. */
export function discardIfDamaged(path: string, error: unknown): void {
  if (isDamage(error)) rmSync(path, { force: true });
}

/** A ledger in memory that begins with what the file holds, if that can be read. */
export function copyOfLedger(path: string): Database.Database {
  let file: Database.Database | undefined;
  try {
    file = existsSync(path) ? new Database(path, { readonly: true, timeout: LOCK_WAIT_MS }) : undefined;
    if (file && versionOf(file) === FORMAT_VERSION) return new Database(file.serialize());
  } catch (error) {
    if (!isDatabaseError(error)) throw error;
  } finally {
    file?.close();
  }
  return new Database(":memory:").exec(SCHEMA);
}

import Database from "@lifesign/sqlite";
import { fileError } from "../errors.js";
import { createPrivately, fileSizes } from "./files.js";
import { FORMAT, migrate, readFormat, refusePartialPage } from "./format.js";

const KEPT_WAL_BYTES = 8 * 2 ** 20;

function open(path: string, options: Database.Options, setUp: (db: Database.Database) => void): Database.Database {
  const db = new Database(path, { ...options, fileMustExist: true });
  try {
    setUp(db);
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/** A real connection that may write. It takes the write lock only if the file has to be created or migrated. */
export function openForWriting(path: string, timeout: number): Database.Database {
  const { size, walSize } = fileSizes(path);
  if (size === undefined) createPrivately(path);
  // Closing a writable connection checkpoints the -wal. A newer or foreign file must stay untouched, so check first.
  if (walSize) open(path, { readonly: true, timeout }, (db) => readFormat(db, path)).close();
  return open(path, { timeout }, (db) => {
    const format = readFormat(db, path);
    if (!walSize) refusePartialPage(db, path, size ?? 0);
    if (db.pragma("journal_mode = WAL", { simple: true }) !== "wal") {
      throw fileError("STORE_UNAVAILABLE", path, "its file system does not support WAL mode");
    }
    db.exec(`PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY;
      PRAGMA journal_size_limit = ${KEPT_WAL_BYTES}`);
    if (format < FORMAT) migrate(db, path);
  });
}

/** A real connection that only reads. Throws `STORE_READ_ONLY` where even that would need a write. */
export function openForReading(path: string, timeout: number, mayCreateLog: boolean): Database.Database {
  const { size, walSize } = fileSizes(path);
  if (!size || (walSize === undefined && !mayCreateLog)) {
    throw fileError("STORE_READ_ONLY", path, "its files would have to be created");
  }
  return open(path, { readonly: true, timeout }, (db) => {
    if (readFormat(db, path) < FORMAT) throw fileError("STORE_READ_ONLY", path, "it would have to be migrated");
    if (!walSize) refusePartialPage(db, path, size);
    db.pragma("temp_store = MEMORY");
  });
}

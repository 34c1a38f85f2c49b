import { truncateSync } from "node:fs";
import Database from "@lifesign/sqlite";
import { withStoreErrors } from "./database/failures.js";
import { createPrivately, resolveStorePath, statOf } from "./database/files.js";
import { hasCode } from "./errors.js";

/** Keep a reference to it: one that is garbage-collected is released. */
export interface Lock {
  /** False once the file has been deleted or replaced, after which another process can take a lock at its path. */
  isCurrent(): boolean;
  release(): void;
}

/** `isLocked` locks the file for an instant, so `takeLock` waits this long before it gives up. */
const TAKE_WAIT_MS = 1_000;

function hold(path: string): Database.Database {
  const db = new Database(path, { fileMustExist: true, timeout: TAKE_WAIT_MS });
  try {
    // Nothing is ever written, so this works on a full disk and leaves nothing to recover.
    db.pragma("journal_mode = MEMORY");
    return db.exec("BEGIN EXCLUSIVE");
  } catch (error) {
    db.close();
    throw error;
  }
}

function holdEvenIfDamaged(path: string): Database.Database {
  try {
    return withStoreErrors(path, () => hold(path));
  } catch (error) {
    if (!hasCode(error, "STORE_DAMAGED")) throw error;
    return withStoreErrors(path, () => {
      truncateSync(path);
      return hold(path);
    });
  }
}

/**
 * Takes an exclusive lock on a file that serves no other purpose, or gives undefined if it is held. The kernel
 * releases it when the process ends, however that happens, and never while the process is merely paused.
 */
export function takeLock(file: string): Lock | undefined {
  const path = resolveStorePath(file);
  withStoreErrors(path, () => createPrivately(path));
  const inode = statOf(path)?.ino;
  try {
    const db = holdEvenIfDamaged(path);
    return {
      isCurrent: () => withStoreErrors(path, () => statOf(path)?.ino === inode),
      release: () => void db.close(),
    };
  } catch (error) {
    if (hasCode(error, "STORE_LOCKED")) return undefined;
    throw error;
  }
}

/** Whether a process holds the lock now. It needs no write access. */
export function isLocked(file: string): boolean {
  const path = resolveStorePath(file);
  try {
    withStoreErrors(path, () => {
      if (!statOf(path)) return;
      const db = new Database(path, { readonly: true, timeout: 0 });
      try {
        db.pragma("user_version");
      } finally {
        db.close();
      }
    });
    return false;
  } catch (error) {
    // SQLite reports damage only after it got the lock, so a damaged file is not locked.
    if (hasCode(error, "STORE_LOCKED", "STORE_DAMAGED")) return error.code === "STORE_LOCKED";
    throw error;
  }
}

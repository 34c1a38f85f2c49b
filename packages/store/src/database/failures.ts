import { statfsSync } from "node:fs";
import { dirname } from "node:path";
import Database from "better-sqlite3";
import { type FileFault, fileError } from "../errors.js";
import { addonError } from "./addon.js";

/** The errno name of a failed system call, and undefined for any other error. */
export function errnoOf(error: unknown): string | undefined {
  const { syscall, code } = (error ?? {}) as NodeJS.ErrnoException;
  return syscall === undefined ? undefined : code;
}

function diskIsFull(path: string): boolean {
  try {
    const { blocks, bavail, files, ffree } = statfsSync(dirname(path));
    return (blocks > 0 && bavail === 0) || (files > 0 && ffree === 0);
  } catch (error) {
    if (errnoOf(error)) return false;
    throw error;
  }
}

function faultOf(code: string, message: string, path: string): FileFault {
  if (/^SQLITE_(BUSY|LOCKED|PROTOCOL)/.test(code)) return "STORE_LOCKED";
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(code)) return "STORE_DAMAGED";
  if (/^(no such (table|column|index)|unsupported file format)/.test(message)) return "STORE_DAMAGED";
  if (code === "SQLITE_FULL" || code === "SQLITE_IOERR_SHMSIZE") return "STORE_FULL";
  if (code.startsWith("SQLITE_READONLY")) return "STORE_READ_ONLY";
  // SQLite hides the errno behind these, so the disk has to be asked.
  if (/^SQLITE_(CANTOPEN|IOERR_SHMOPEN)/.test(code)) return diskIsFull(path) ? "STORE_FULL" : "STORE_READ_ONLY";
  if (code === "SQLITE_IOERR_WRITE" && diskIsFull(path)) return "STORE_FULL";
  return "STORE_UNAVAILABLE";
}

/** Runs `work`, turning failures of SQLite and of system calls into a `StoreError`. */
export function explained<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof Database.SqliteError) {
      throw fileError(faultOf(error.code, error.message, path), path, error.message, error);
    }
    if (errnoOf(error)) throw fileError("STORE_UNAVAILABLE", path, (error as Error).message, error);
    throw addonError(error) ?? error;
  }
}

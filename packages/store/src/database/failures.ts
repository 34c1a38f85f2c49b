import { statfsSync } from "node:fs";
import { dirname } from "node:path";
import { isAddonError } from "@lifesign/internal/sqlite-addon";
import { isSystemError, unlessSystemError } from "@lifesign/internal/system-error";
import Database from "@lifesign/sqlite";
import { type FileFault, fileError, storeError } from "../errors.js";

function diskIsFull(path: string): boolean {
  const disk = unlessSystemError(() => statfsSync(dirname(path)));
  if (!disk) return false;
  return (disk.blocks > 0 && disk.bavail === 0) || (disk.files > 0 && disk.ffree === 0);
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
export function withStoreErrors<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof Database.SqliteError) {
      throw fileError(faultOf(error.code, error.message, path), path, error.message, error);
    }
    if (isSystemError(error)) throw fileError("STORE_UNAVAILABLE", path, error.message, error);
    if (isAddonError(error)) throw storeError("STORE_UNAVAILABLE", error.detail, error.advice, { cause: error });
    throw error;
  }
}

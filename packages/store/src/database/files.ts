import { accessSync, closeSync, constants, lstatSync, mkdirSync, openSync, realpathSync, statSync } from "node:fs";
import { constants as system } from "node:os";
import { dirname, resolve } from "node:path";
import { isSystemError, unlessSystemError } from "@lifesign/internal/system-error";
import { fileError, storeError } from "../errors.js";
import { withStoreErrors } from "./failures.js";

// Closing any descriptor of a file drops all of this process's POSIX locks on it, SQLite's too.
// So nothing here opens a database that already exists.

const DENIED = ["EROFS", "EACCES", "EPERM"];
const SMALLEST_PAGE = 512;

export const statOf = (path: string) => statSync(path, { bigint: true, throwIfNoEntry: false });

/** The absolute path of the file itself: SQLite keeps the -wal beside a link's target. */
export function resolveStorePath(given: string): string {
  // The driver trims paths, and would open another file than the one named.
  if (typeof given !== "string" || given === "" || given !== given.trimEnd() || given.includes("\0")) {
    throw storeError("INVALID_OPTION", `${JSON.stringify(given)} is not a usable path for a store`, "Name a file.");
  }
  const path = resolve(given);
  return withStoreErrors(path, () =>
    lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? realpathSync(path) : path,
  );
}

/** Sizes of the database (undefined if absent) and its log. Refuses a truncated one, which SQLite would overwrite. */
export function fileSizes(path: string): { size: number | undefined; walSize: number | undefined } {
  // The log comes first: a concurrent creator fills the database before it starts a log.
  const wal = statOf(`${path}-wal`);
  const file = statOf(path);
  if (file && !file.isFile()) throw fileError("STORE_UNAVAILABLE", path, "it is not a regular file");
  if ((file?.size ?? 0) < SMALLEST_PAGE && (file?.size || wal?.size)) {
    throw fileError("STORE_DAMAGED", path, file ? "it was cut short" : "only its -wal file is left");
  }
  return { size: file && Number(file.size), walSize: wal && Number(wal.size) };
}

/** Changes when the database or its log is replaced, which leaves an open connection on files that nobody shares. */
export function fileIdentity(path: string): string {
  return [statOf(path), statOf(`${path}-wal`)].map((file) => `${file?.dev}:${file?.ino}`).join(" ");
}

/** False when the file or its folder denies writing. One that does not exist yet denies nothing. */
export function mayWrite(path: string): boolean {
  return [path, dirname(path)].every((target) => {
    try {
      accessSync(target, constants.W_OK);
      return true;
    } catch (error) {
      if (isSystemError(error, "ENOENT")) return true;
      if (isSystemError(error, ...DENIED)) return false;
      throw error;
    }
  });
}

/** Node's recursive mkdir reports a read-only or full disk as ENOENT, and here the cause matters. */
function makeFolder(folder: string): void {
  if (statOf(folder)) return;
  if (dirname(folder) !== folder) makeFolder(dirname(folder));
  unlessSystemError(() => mkdirSync(folder, 0o700), "EEXIST");
}

/** Makes an empty, private file. SQLite gives the -wal and -shm files the same mode. */
export function createPrivately(path: string): void {
  try {
    makeFolder(dirname(path));
    closeSync(openSync(path, "wx", 0o600));
  } catch (error) {
    const { code = "", errno, message } = error as NodeJS.ErrnoException;
    if (code === "EEXIST") return;
    // Node has no name for EDQUOT.
    if (code === "ENOSPC" || errno === -system.errno.EDQUOT) throw fileError("STORE_FULL", path, message, error);
    if (DENIED.includes(code)) throw fileError("STORE_READ_ONLY", path, message, error);
    throw error;
  }
}

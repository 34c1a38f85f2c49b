import { closeSync, openSync, renameSync, rmSync } from "node:fs";
import { isBusyError, retryWhileBusy } from "@lifesign/internal/busy-file";
import { isSystemError } from "@lifesign/internal/system-error";
import { fileError, storeError } from "../errors.js";
import { withStoreErrors } from "./failures.js";
import { resolveStorePath, statOf } from "./files.js";

// The database is moved last. Once its name is free a new store may appear, whose -wal must not be moved.
const SUFFIXES = ["-wal", "-shm", "-journal", ""];

/** Creating the file claims the name, as a rename alone would overwrite a concurrent caller's. */
function claim(name: string): boolean {
  if (SUFFIXES.some((suffix) => statOf(name + suffix))) return false;
  try {
    closeSync(openSync(name, "wx", 0o600));
    return true;
  } catch (error) {
    if (isSystemError(error, "EEXIST")) return false;
    throw error;
  }
}

function moveIfPresent(from: string, to: string): boolean {
  try {
    retryWhileBusy(() => renameSync(from, to));
    return true;
  } catch (error) {
    if (isSystemError(error, "ENOENT")) return false;
    if (!isBusyError(error)) throw error;
    const advice = "Stop each program that has it open, such as the daemon, and try again.";
    throw storeError("STORE_LOCKED", `Windows cannot move ${from} while it is open`, advice, { cause: error });
  }
}

/** Moves a damaged database with its -wal and -shm to a new, unused name, and returns that name. Deletes nothing. */
export function setAsideDatabase(file: string): string {
  const path = resolveStorePath(file);
  return withStoreErrors(path, () => {
    const base = `${path}.damaged-${new Date().toISOString().replace(/[-:]|\.\d+/g, "")}`;
    let name = base;
    for (let attempt = 2; !claim(name); attempt++) name = `${base}-${attempt}`;
    let moved = 0;
    try {
      for (const suffix of SUFFIXES) if (moveIfPresent(path + suffix, name + suffix)) moved++;
    } finally {
      if (moved === 0) rmSync(name);
    }
    if (moved === 0) throw fileError("STORE_UNAVAILABLE", path, "there is no file to set aside");
    return name;
  });
}

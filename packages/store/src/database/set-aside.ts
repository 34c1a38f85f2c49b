import { closeSync, openSync, renameSync, rmSync } from "node:fs";
import { isSystemError } from "@lifesign/internal/system-error";
import { fileError } from "../errors.js";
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
    renameSync(from, to);
    return true;
  } catch (error) {
    if (isSystemError(error, "ENOENT")) return false;
    throw error;
  }
}

/** Moves a damaged database with its -wal and -shm to a new, unused name, and returns that name. Deletes nothing. */
export function setAsideDatabase(file: string): string {
  const path = resolveStorePath(file);
  return withStoreErrors(path, () => {
    const base = `${path}.damaged-${new Date().toISOString().replace(/[-:]|\.\d+/g, "")}`;
    let name = base;
    for (let attempt = 2; !claim(name); attempt++) name = `${base}-${attempt}`;
    const moved = SUFFIXES.filter((suffix) => moveIfPresent(path + suffix, name + suffix));
    if (moved.length > 0) return name;
    rmSync(name);
    throw fileError("STORE_UNAVAILABLE", path, "there is no file to set aside");
  });
}

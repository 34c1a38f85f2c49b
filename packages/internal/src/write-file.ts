import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { retryWhileBusy } from "./busy-file.js";

/** Replaces a file by rename, so that readers see all of it or none. By default it is synced, and private to the user. */
export function writeAtomically(
  path: string,
  data: string | Uint8Array,
  { mode = 0o600, flush = true, makeFolder = true } = {},
): void {
  if (makeFolder) mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const draft = `${path}.${process.pid}.draft`;
  try {
    writeFileSync(draft, data, { mode, flush });
    retryWhileBusy(() => renameSync(draft, path));
  } finally {
    rmSync(draft, { force: true });
  }
}

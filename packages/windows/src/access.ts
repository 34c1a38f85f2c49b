// Node shows no access rules on Windows, and ignores the mode that it is given for a new folder.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { dirname, resolve, toNamespacedPath } from "node:path";
import { unlessSystemError } from "@lifesign/internal/system-error";
import { programPath } from "./program.js";

/** The system and the administrators count as the user, since they can take any file. */
export interface Access {
  ownedByUser: boolean;
  /** No other user may read or change it. */
  isPrivate: boolean;
}

const TIMEOUT_MS = 5_000;

/** Undefined if the program fails, or was not built. */
function ask(verb: string, path: string): string | undefined {
  const program = programPath();
  if (!program) return undefined;
  const options = { encoding: "utf8", windowsHide: true, timeout: TIMEOUT_MS } as const;
  const { status, stdout } = spawnSync(program, [verb, toNamespacedPath(resolve(path))], options);
  return status === 0 ? stdout : undefined;
}

/**
 * Creates a folder that only this user can open, and whose contents inherit that. False if it did not: the folder
 * exists, it cannot be made, or this is not Windows.
 */
export function makePrivateFolder(path: string): boolean {
  if (process.platform !== "win32" || existsSync(path)) return false;
  unlessSystemError(() => mkdirSync(dirname(resolve(path)), { recursive: true }));
  return ask("make-private", path) !== undefined;
}

/** Undefined if that cannot be told, as on any other system. */
export function accessTo(path: string): Access | undefined {
  const answer = process.platform === "win32" ? ask("access", path) : undefined;
  return answer === undefined ? undefined : JSON.parse(answer);
}

import { existsSync, lstatSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { realPath } from "@lifesign/internal/real-path";
import { projectOf } from "@lifesign/monitor";
import { accessTo } from "@lifesign/windows";
import { hasCode, ProjectError } from "./errors.js";

const USUAL_NAMES = ["lifesign.toml", "Procfile"];

/** Links in the folder's path are followed, so that two ways to one folder are one project. The file may be gone. */
export function settledPath(path: string): string {
  const folder = dirname(resolve(path));
  return join(existsSync(folder) ? realPath(folder) : folder, basename(resolve(path)));
}

/** A folder's lifesign.toml and Procfile are one project, so that moving from one to the other doubles nothing. */
export function identityOf(file: string): string {
  return USUAL_NAMES.includes(basename(file)) ? dirname(file) : file;
}

/** Within a git work tree, the file may also belong to the owner of the folder that the search began in. */
function hasTrustedOwner(file: string, start: string, inWorkTree: boolean): boolean {
  const user = process.geteuid?.();
  const isForeign = (path: string) => accessTo(path)?.ownedByUser === false;
  // Windows says only whether a file is this user's.
  if (user === undefined) return !isForeign(file) || (inWorkTree && isForeign(start));
  const sudoer = user === 0 && process.env.SUDO_UID ? Number(process.env.SUDO_UID) : user;
  const trusted = [user, sudoer, ...(inWorkTree ? [statSync(start).uid] : [])];
  return [lstatSync(file), statSync(file)].every(({ uid }) => trusted.includes(uid));
}

/** Anyone can leave a file in a shared folder such as /tmp, and `up` in a folder below would run its commands. */
function refuseForeign(file: string, start: string, inWorkTree: boolean): void {
  if (hasTrustedOwner(file, start, inWorkTree)) return;
  throw new ProjectError(
    "NO_PROJECT_FILE",
    `${file} is in a folder above this one and belongs to another user, so it was not used. If you trust it, name it with --file.`,
  );
}

/**
 * The project file that a path names. For a folder it is the nearest lifesign.toml or Procfile, there or above, within
 * its git work tree. Files in `known` count even if they have been deleted or have another name. Another user's file
 * in a folder above is refused.
 */
export function findProjectFile(path = ".", known: readonly string[] = []): string {
  const exists = (file: string) => existsSync(file) || known.includes(file);
  const fileIn = (folder: string) =>
    USUAL_NAMES.map((name) => join(folder, name)).find(exists) ?? known.find((file) => dirname(file) === folder);
  if (!existsSync(path) || !statSync(path).isDirectory()) {
    // A deleted folder is known by the file that it had.
    const file = exists(settledPath(path)) ? settledPath(path) : fileIn(settledPath(path));
    if (file) return file;
    throw new ProjectError("NO_PROJECT_FILE", `${resolve(path)} does not exist.`);
  }
  const start = realPath(path);
  const root = projectOf(start);
  for (let folder = start; ; folder = dirname(folder)) {
    const file = fileIn(folder);
    if (file && folder !== start && !known.includes(file)) refuseForeign(file, start, root !== null);
    if (file) return file;
    if (folder === root || folder === dirname(folder)) break;
  }
  throw new ProjectError(
    "NO_PROJECT_FILE",
    `There is no lifesign.toml or Procfile in ${start} or above it. Write one, or name a file.`,
  );
}

/** The folder of the project file around a folder. Undefined if there is none. */
export function projectFolder(folder = "."): string | undefined {
  try {
    return dirname(findProjectFile(folder));
  } catch (error) {
    // The folder may have been deleted, or may not be searched.
    if (hasCode(error, "NO_PROJECT_FILE", "ENOENT", "EACCES")) return undefined;
    throw error;
  }
}

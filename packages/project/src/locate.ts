import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { projectOf } from "@lifesign/monitor";
import { ProjectError } from "./errors.js";

const USUAL_NAMES = ["lifesign.toml", "Procfile"];

/** Links in the folder's path are followed, so that two ways to one folder are one project. The file may be gone. */
export function settledPath(path: string): string {
  const folder = dirname(resolve(path));
  return join(existsSync(folder) ? realpathSync(folder) : folder, basename(resolve(path)));
}

/** A folder's lifesign.toml and Procfile are one project, so that moving from one to the other doubles nothing. */
export function identityOf(file: string): string {
  return USUAL_NAMES.includes(basename(file)) ? dirname(file) : file;
}

/**
 * The project file that a path names. For a folder it is the nearest lifesign.toml or Procfile, there or above, within
 * its git work tree. Files in `known` count even if they have been deleted.
 */
export function findProjectFile(path = ".", known: readonly string[] = []): string {
  const exists = (file: string) => existsSync(file) || known.includes(file);
  if (!existsSync(path) || !statSync(path).isDirectory()) {
    // A deleted folder is known by the file that it had.
    const file = [settledPath(path), ...USUAL_NAMES.map((name) => join(settledPath(path), name))].find(exists);
    if (file) return file;
    throw new ProjectError("NO_PROJECT_FILE", `${resolve(path)} does not exist.`);
  }
  const start = realpathSync(path);
  const root = projectOf(start);
  for (let folder = start; ; folder = dirname(folder)) {
    const file = USUAL_NAMES.map((name) => join(folder, name)).find(exists);
    if (file) return file;
    if (folder === root || folder === dirname(folder)) break;
  }
  throw new ProjectError(
    "NO_PROJECT_FILE",
    `There is no lifesign.toml or Procfile in ${start} or above it. Write one, or name a file.`,
  );
}

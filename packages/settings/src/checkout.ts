import { readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { unlessSystemError } from "@lifesign/internal/system-error";
import { projectOf } from "./project.js";

/** Where a folder stands in git. */
export interface Checkout {
  /** The same for all of a repository's work trees: the path of the main one, or of a bare repository itself. */
  repository: string;
  /** Null when HEAD is detached, or is not kept in a plain file. */
  branch: string | null;
}

const MAX_FILE_BYTES = 8_192;

/** The text of one of git's one-line files, or "" if there is none. */
function lineOf(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() && stats.size <= MAX_FILE_BYTES ? readFileSync(path, "utf8").trim() : "";
}

function readCheckout(workTree: string): Checkout {
  const linked = /^gitdir: ([^\0]+)$/.exec(lineOf(join(workTree, ".git")))?.[1];
  const own = resolve(workTree, linked ?? ".git");
  const common = linked && lineOf(join(own, "commondir"));
  const shared = common && !common.includes("\0") ? resolve(own, common) : undefined;
  const repository = shared && basename(shared) === ".git" ? dirname(shared) : (shared ?? workTree);
  // With the reftable format, the file HEAD names a branch that cannot exist.
  const branch = /^ref: refs\/heads\/([^.].*)$/.exec(lineOf(join(own, "HEAD")))?.[1] ?? null;
  return { repository: realpathSync.native(repository), branch };
}

/** Reads git's own files, and runs no program. Null outside a work tree, or if the files cannot be read. */
export function checkoutOf(folder: string): Checkout | null {
  const workTree = projectOf(folder);
  return (workTree !== null && unlessSystemError(() => readCheckout(workTree))) || null;
}

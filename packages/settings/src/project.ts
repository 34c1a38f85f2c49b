import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

/** The root of the git work tree that holds a folder, or null. `.git` is a file in a linked work tree. */
export function projectOf(folder: string): string | null {
  for (let current = resolve(folder); ; current = dirname(current)) {
    if (existsSync(join(current, ".git"))) return current;
    if (current === dirname(current)) return null;
  }
}

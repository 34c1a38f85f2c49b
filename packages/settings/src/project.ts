import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { realPath } from "@lifesign/internal/real-path";

/** Windows keeps a folder's path in whatever case it was typed, and `c:\src` must be the same project as `C:\Src`. */
const asProject = (root: string) => (process.platform === "win32" ? realPath(root) : root);

/** The root of the git work tree that holds a folder, or null. `.git` is a file in a linked work tree. */
export function projectOf(folder: string): string | null {
  for (let current = resolve(folder); ; current = dirname(current)) {
    if (existsSync(join(current, ".git"))) return asProject(current);
    if (current === dirname(current)) return null;
  }
}

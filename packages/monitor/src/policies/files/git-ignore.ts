import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, relative, sep } from "node:path";
import { unlessSystemError } from "@lifesign/internal/system-error";
import { checkoutOf } from "@lifesign/settings";
import ignore, { type Ignore } from "ignore";

/** The rules are read again after this long, so that an edit to them takes effect. */
const KEPT_MS = 2_000;

export const isWithin = (folder: string, path: string) =>
  path === folder || path.startsWith(folder.endsWith(sep) ? folder : `${folder}${sep}`);

/** A relative path as patterns spell it, with `/` on every system. */
export const pathBelow = (folder: string, path: string) => relative(folder, path).replaceAll(sep, "/");

/** The user's own ignore file in git's default place, and the repository's, which all of its work trees share. */
function excludeFilesOf(root: string): string[] {
  const repository = checkoutOf(root)?.repository ?? root;
  const gitFolder = existsSync(join(repository, ".git")) ? join(repository, ".git") : repository;
  const config = process.env.XDG_CONFIG_HOME || join(homedir(), ".config");
  return [join(config, "git", "ignore"), join(gitFolder, "info", "exclude")];
}

/** Makes the test of whether git ignores an absolute path in the work tree at `root`. */
export function gitIgnoreTest(root: string): (path: string, isFolder: boolean) => boolean {
  const rules = new Map<string, Ignore>();
  let readAt = 0;

  function rulesIn(folder: string): Ignore {
    const files = [...(folder === root ? excludeFilesOf(root) : []), join(folder, ".gitignore")];
    const read = (file: string) => unlessSystemError(() => readFileSync(file, "utf8")) ?? "";
    const found =
      rules.get(folder) ?? ignore({ ignorecase: false, allowRelativePaths: true }).add(files.map(read).join("\n"));
    rules.set(folder, found);
    return found;
  }

  return (path, isFolder) => {
    if (performance.now() - readAt > KEPT_MS) {
      rules.clear();
      readAt = performance.now();
    }
    // The nearest file that has a rule for the path decides.
    for (let below = path; below !== root && isWithin(root, below); below = dirname(below)) {
      const folder = dirname(below);
      const { ignored, unignored } = rulesIn(folder).test(pathBelow(folder, path) + (isFolder ? "/" : ""));
      if (ignored || unignored) return ignored;
    }
    return false;
  };
}

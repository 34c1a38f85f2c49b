// Which files a job's `watch` and `ignore` patterns select.
import { existsSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { withSlashes } from "@lifesign/internal/slashes";
import picomatch from "picomatch";
import { gitIgnoreTest, isWithin, pathBelow } from "./git-ignore.js";

export interface WatchRequest {
  cwd: string;
  watch: readonly string[];
  ignore: readonly string[];
}

export interface Selection {
  /** The folders to watch. Everything that is selected lies below one of them. */
  roots: string[];
  hasFile(path: string): boolean;
  /** Whether a selected file could lie somewhere in this folder. */
  leadsToFiles(folder: string): boolean;
}

/** Version control, dependencies, and the files that vim, Emacs and JetBrains make while they edit or save another. */
const SKIPPED_NAMES = /^(\.git|node_modules|4913|\..*\.sw[a-px]|.*~|\.#.*|#.*#|.*___jb_(tmp|old)___)$/;

/** A pattern, split into the path before its first wildcard and a test for what lies below that. */
function split(cwd: string, pattern: string) {
  // Routes such as app/[id] are ordinary names.
  const { base, glob } = existsSync(resolve(cwd, pattern))
    ? { base: pattern, glob: "" }
    : picomatch.scan(pattern, { unescape: true });
  const depth = glob === "" || glob.includes("**") ? Number.POSITIVE_INFINITY : glob.split("/").length;
  return { base: resolve(cwd, base), depth, matches: glob ? picomatch(glob, { dot: true }) : () => true };
}

/** As in `.gitignore`, a pattern without a slash applies at any depth, and a folder takes its contents with it. */
function ignoreTest(cwd: string, pattern: string): (path: string) => boolean {
  const trimmed = pattern.replace(/(?<=.)\/+$/, "");
  if (!trimmed.includes("/")) {
    const matches = picomatch(trimmed, { dot: true });
    return (path) =>
      pathBelow(cwd, path)
        .split("/")
        .some((name) => matches(name));
  }
  const { base, matches } = split(cwd, trimmed.replace(/(?<=.)\/\*\*$/, ""));
  return (path) => isWithin(base, path) && matches(pathBelow(base, path));
}

/** A path is watched through the folder that holds it, so that it may be missing, deleted or replaced by a rename. */
function rootFor(cwd: string, base: string): string {
  if (isWithin(cwd, base)) return cwd;
  let root = dirname(base);
  while (!existsSync(root)) root = dirname(root);
  return root;
}

/** `stateFolder` is never selected, since each restart changes it. */
export function selectFiles({ cwd, watch, ignore }: WatchRequest, stateFolder: string): Selection {
  const ignoreTests = ignore.map(withSlashes).map((pattern) => ignoreTest(cwd, pattern));
  const isExcluded = (path: string) => isWithin(stateFolder, path) || ignoreTests.some((test) => test(path));
  const targets = watch.map(withSlashes).map((pattern) => {
    const { base, depth, matches } = split(cwd, pattern);
    const root = rootFor(cwd, base);
    const gitIgnores = gitIgnoreTest(repositoryOf(root) ?? root);
    // What a pattern names outright is wanted, such as `.env` or `dist/**`, whatever git makes of it.
    const followsGit = !gitIgnores(base, true);
    const isSkipped = (path: string, isFolder: boolean) =>
      path !== base && (SKIPPED_NAMES.test(basename(path)) || (followsGit && gitIgnores(path, isFolder)));
    return {
      root,
      hasFile: (path: string) => isWithin(base, path) && matches(pathBelow(base, path)) && !isSkipped(path, false),
      leadsToFiles: (folder: string) =>
        isWithin(folder, base) ||
        (isWithin(base, folder) && pathBelow(base, folder).split("/").length < depth && !isSkipped(folder, true)),
    };
  });
  const roots = [...new Set(targets.map(({ root }) => root))];
  return {
    roots: roots.filter((root) => !roots.some((other) => other !== root && isWithin(other, root))),
    hasFile: (path) => targets.some(({ hasFile }) => hasFile(path)) && !isExcluded(path),
    leadsToFiles: (folder) =>
      isWithin(folder, cwd) || (targets.some(({ leadsToFiles }) => leadsToFiles(folder)) && !isExcluded(folder)),
  };
}

/** The checkout that holds a folder, by the folder's own path and not its real one. */
function repositoryOf(folder: string): string | undefined {
  if (existsSync(resolve(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : repositoryOf(dirname(folder));
}

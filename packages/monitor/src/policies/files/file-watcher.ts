import { existsSync, type Stats, statSync } from "node:fs";
import { basename, join, normalize, relative } from "node:path";
import { unlessSystemError } from "@lifesign/internal/system-error";
import type { FileChange } from "@lifesign/reconcile";
import { watch } from "chokidar";
import { selectFiles, type WatchRequest } from "./selection.js";

/** Each file and folder costs one of the system's watches, and a few kilobytes. */
const MAX_PATHS = 50_000;

export interface WatcherEvents {
  onChange(change: FileChange): void;
  /** `problem` is a clause. Some changes may still be reported after it. */
  onProblem(problem: string): void;
  /** A folder was deleted or moved. If another takes its place at once, the library goes on watching the old one. */
  onStale(): void;
}

function describeFailure(error: unknown): string {
  const { code } = error as NodeJS.ErrnoException;
  const fewer = "or watch fewer files";
  if (code === "ENOSPC") return `the limit on watched files is reached; raise fs.inotify.max_user_watches, ${fewer}`;
  if (code === "EMFILE")
    return `the limit on watchers or open files is reached; raise fs.inotify.max_user_instances or ulimit -n, ${fewer}`;
  return `watching them failed (${code ?? error})`;
}

/** The library's `stats` are from before it began to watch the file, and would miss a save between the two. */
function lastChangeOf(path: string, stats: Stats | undefined): number {
  return Math.floor((unlessSystemError(() => statSync(path)) ?? stats)?.ctimeMs ?? 0);
}

/**
 * Watches the files that a job's patterns select, until the function that it returns is called. It begins by reporting
 * when each file last changed, so that a change made while nothing watched is not lost.
 */
export function watchFiles(request: WatchRequest, stateFolder: string, events: WatcherEvents): () => Promise<void> {
  const { cwd } = request;
  const { roots, hasFile, leadsToFiles } = selectFiles(request, stateFolder);
  // The library asks once before it knows whether a path is a folder, and again when it does.
  const isWanted = (path: string, stats?: Stats) =>
    stats?.isDirectory() ? leadsToFiles(path) : hasFile(path) || (!stats?.isFile() && leadsToFiles(path));
  const watcher = watch(roots, {
    // On Windows the library asks with forward slashes.
    ignored: (path, stats) => !isWanted(normalize(path), stats),
    alwaysStat: true,
    ignorePermissionErrors: true,
    atomic: false,
  });
  let isScanning = true;
  const known = new Map<string, "file" | "folder">();
  const report = (path: string, at: number) => events.onChange({ path: relative(cwd, path), at });

  watcher.on("ready", () => (isScanning = false));
  watcher.on("error", (error) => events.onProblem(describeFailure(error)));
  watcher.on("all", (event, path, stats) => {
    if (event.startsWith("unlink")) known.delete(path);
    else known.set(path, event === "addDir" ? "folder" : "file");
    if (known.size > MAX_PATHS) {
      events.onProblem(`its patterns select more than ${MAX_PATHS} files and folders; watch fewer, or ignore some`);
      return void watcher.close();
    }
    if (event.endsWith("Dir") || !hasFile(path)) return;
    const at = isScanning && event === "add" ? lastChangeOf(path, stats) : Date.now();
    // A file server's clock may be ahead of this one.
    if (at <= Date.now()) report(path, at);
  });
  // The library loses a file that is deleted and made again with the same inode, but its folder still tells of changes.
  watcher.on("raw", (event, name, details) => {
    const { watchedPath } = details as { watchedPath: string };
    const path = join(watchedPath, name ?? "");
    if (known.get(path) === "file" && hasFile(path)) report(path, Date.now());
    const isRootGone = roots.includes(watchedPath) && name === basename(watchedPath);
    if (event === "rename" && (known.get(path) === "folder" || isRootGone)) events.onStale();
  });
  if (!existsSync(cwd)) events.onProblem(`the folder ${cwd} is gone`);
  return () => watcher.close();
}

import { type FSWatcher, watch } from "node:fs";
import { isSystemError } from "@lifesign/internal/system-error";

/** File events on a changing set of folders. A folder that cannot be watched is left to the scans. */
export class FolderWatches {
  readonly #watchers = new Map<string, FSWatcher>();

  constructor(private readonly onEvent: (folder: string, name: string | null) => void) {}

  has(folder: string): boolean {
    return this.#watchers.has(folder);
  }

  /** Watches exactly these. */
  keep(folders: ReadonlySet<string>): void {
    for (const folder of this.#watchers.keys()) if (!folders.has(folder)) this.drop(folder);
    for (const folder of folders) if (!this.has(folder)) this.#add(folder);
  }

  drop(folder: string): void {
    this.#watchers.get(folder)?.close();
    this.#watchers.delete(folder);
  }

  #add(folder: string): void {
    try {
      const watcher = watch(folder, { persistent: false }, (_, name) => this.onEvent(folder, name));
      this.#watchers.set(
        folder,
        watcher.on("error", () => this.drop(folder)),
      );
    } catch (error) {
      // The folder does not exist yet, or the system is out of watches.
      if (!isSystemError(error)) throw error;
    }
  }
}

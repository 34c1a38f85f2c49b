import { type FSWatcher, watch } from "node:fs";
import { unlessSystemError } from "@lifesign/internal/system-error";
import type { ReadOptions } from "../types.js";
import type { View } from "./view.js";

/** The log is polled even while it is watched, since some file systems, such as NFS, send no events. */
const FALLBACK_POLL_MS = 500;
const POLL_MS = 100;

/** The first snapshot and, when following, another after each change, until the log is over. */
export async function* snapshotsFrom(first: View, options: ReadOptions): AsyncGenerator<View> {
  const { follow, signal, finished } = options;
  yield first;
  if (!follow || first.complete) return;
  const changes = new ChangeWatcher(first.path, signal);
  try {
    let askedAt = Number.NEGATIVE_INFINITY;
    for (let snapshot = first; !signal?.aborted; await changes.next()) {
      // `finished` may be slow, and a busy log changes thousands of times a second, so calls are rate-limited.
      const ask = performance.now() - askedAt >= POLL_MS;
      if (ask) askedAt = performance.now();
      snapshot = snapshot.next(ask && finished?.());
      yield snapshot;
      if (snapshot.complete) return;
    }
  } finally {
    changes.close();
  }
}

class ChangeWatcher {
  readonly #signal: AbortSignal | undefined;
  #watcher: FSWatcher | undefined;
  #changed = false;
  #wake: (() => void) | undefined;

  constructor(path: string, signal: AbortSignal | undefined) {
    this.#signal = signal;
    signal?.addEventListener("abort", this.#notify);
    // Windows reports a write to an open file only once its cache is flushed. A watch would also keep
    // the folder around the log from being renamed.
    if (process.platform === "win32") return;
    // This fails if the system is out of watches, or has none for this file system. Polling then does the work.
    this.#watcher = unlessSystemError(() => watch(path, { persistent: false }, this.#notify));
    this.#watcher?.on("error", () => this.#stopWatching());
  }

  /** Resolves once the log may have changed since the last call. */
  async next(): Promise<void> {
    if (!this.#changed) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        timer = setTimeout(resolve, this.#watcher ? FALLBACK_POLL_MS : POLL_MS);
      });
      clearTimeout(timer);
    }
    this.#changed = false;
  }

  close(): void {
    this.#signal?.removeEventListener("abort", this.#notify);
    this.#stopWatching();
  }

  #stopWatching(): void {
    this.#watcher?.close();
    this.#watcher = undefined;
  }

  readonly #notify = (): void => {
    this.#changed = true;
    // Deferred: Node drains all of a busy watch's events before anything else, and one read serves them all.
    if (this.#wake) setImmediate(this.#wake);
    this.#wake = undefined;
  };
}

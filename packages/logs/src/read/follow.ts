import { type FSWatcher, watch } from "node:fs";
import { systemCode } from "../errors.js";
import type { ReadOptions } from "../types.js";
import type { View } from "./view.js";

/** A watch can stay silent, on a network file system for one. */
const BACKSTOP_MS = 500;
const POLL_MS = 100;

/** The first snapshot and, when following, another after each change, until the log is over. */
export async function* snapshotsFrom(first: View, options: ReadOptions): AsyncGenerator<View> {
  const { follow, signal, finished } = options;
  yield first;
  if (!follow || first.over) return;
  const changes = new Changes(first.path, signal);
  try {
    let askedAt = Number.NEGATIVE_INFINITY;
    for (let snapshot = first; !signal?.aborted; await changes.next()) {
      // The answer may be costly, and a busy log changes thousands of times a second.
      const ask = performance.now() - askedAt >= POLL_MS;
      if (ask) askedAt = performance.now();
      snapshot = snapshot.next(ask && finished?.());
      yield snapshot;
      if (snapshot.over) return;
    }
  } finally {
    changes.close();
  }
}

class Changes {
  readonly #signal: AbortSignal | undefined;
  #watcher: FSWatcher | undefined;
  #changed = false;
  #wake: (() => void) | undefined;

  constructor(path: string, signal: AbortSignal | undefined) {
    this.#signal = signal;
    signal?.addEventListener("abort", this.#notify);
    try {
      this.#watcher = watch(path, { persistent: false }, this.#notify).on("error", () => this.#stopWatching());
    } catch (error) {
      // The system is out of watches, or has none for this file system: polling does the work.
      systemCode(error);
    }
  }

  /** Resolves once the log may have changed since the last call. */
  async next(): Promise<void> {
    if (!this.#changed) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        timer = setTimeout(resolve, this.#watcher ? BACKSTOP_MS : POLL_MS);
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

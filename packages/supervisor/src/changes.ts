import { type FSWatcher, watch } from "node:fs";
import { isSystemError } from "./errors.js";

/** The backstop for what no file announces, such as a keeper's death, and for where watching is not possible. */
const POLL_MS = 200;

/** Calls `check` now and whenever a job's folder may have changed, until it gives a value. */
export async function untilFolderSays<T>(folder: string, check: () => T | undefined, signal?: AbortSignal): Promise<T> {
  let wake: (() => void) | undefined;
  const notify = () => wake?.();
  let watcher: FSWatcher | undefined;
  try {
    watcher = watch(folder, notify).on("error", notify);
  } catch (error) {
    if (!isSystemError(error)) throw error;
  }
  const timer = setInterval(notify, POLL_MS);
  signal?.addEventListener("abort", notify);
  try {
    for (;;) {
      signal?.throwIfAborted();
      const value = check();
      if (value !== undefined) return value;
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
    }
  } finally {
    signal?.removeEventListener("abort", notify);
    clearInterval(timer);
    watcher?.close();
  }
}

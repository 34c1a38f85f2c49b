import { watch } from "node:fs";
import { unlessSystemError } from "@lifesign/internal/system-error";

/** Polling catches what changes no file, such as a keeper's death, and covers folders that cannot be watched. */
const POLL_MS = 200;

/** Calls `check` now and whenever a job's folder may have changed, until it gives a value. */
export async function waitForFolder<T>(folder: string, check: () => T | undefined, signal?: AbortSignal): Promise<T> {
  let wake: (() => void) | undefined;
  const notify = () => wake?.();
  const watcher = unlessSystemError(() => watch(folder, notify).on("error", notify));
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

// Windows refuses to replace, delete or even open a file in the moment that a reader or a virus scanner has it open.
import { isSystemError } from "./system-error.js";

const RETRY_MS = 10;

/** True for the errors by which Windows says that a file is in use. A lasting denial looks the same. */
export function isBusyError(error: unknown): boolean {
  return process.platform === "win32" && isSystemError(error, "EPERM", "EACCES", "EBUSY", "ENOTEMPTY");
}

/** Runs a synchronous call on a file. On Windows it tries again while the file is in use, and then throws. */
export function retryWhileBusy<T>(call: () => T, withinMs = 1_000): T {
  for (let waitedMs = 0; ; waitedMs += RETRY_MS) {
    try {
      return call();
    } catch (error) {
      if (!isBusyError(error) || waitedMs >= withinMs) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
}

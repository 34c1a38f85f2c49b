import { copyFileSync, statSync, truncateSync } from "node:fs";

/** Writes one line to the daemon's own log. */
export type Note = (message: string) => void;

const MAX_BYTES = 1024 * 1024;

export const isSystemError = (error: unknown): error is NodeJS.ErrnoException =>
  error instanceof Error && "syscall" in error;

/** Every failure that is foreseen has a code. Any other is a bug, and its stack is the useful part. */
export function describeFailure(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return "code" in error ? error.message : (error.stack ?? error.message);
}

/** Notes go to standard error, which is `path` for a daemon in the background. That file is kept under a cap. */
export function openJournal(path: string): Note {
  process.stderr.on("error", () => undefined); // There is nowhere left to report it.
  return (message) => {
    try {
      if (statSync(path).size > MAX_BYTES) {
        copyFileSync(path, `${path}.1`);
        truncateSync(path);
      }
    } catch (error) {
      if (!isSystemError(error)) throw error;
    }
    // A session's name must not forge a line, or steer a terminal.
    process.stderr.write(`${new Date().toISOString()} ${message.replace(/\p{Cc}+/gu, " ")}\n`);
  };
}

import { copyFileSync, statSync, truncateSync } from "node:fs";
import { unlessSystemError } from "@lifesign/internal/system-error";

/** Writes one line to the daemon's own log. */
export type WriteLog = (message: string) => void;

const MAX_BYTES = 1024 * 1024;

/** The message of an expected error, which has a `code`. Any other error is a bug, so its stack is given. */
export function describeFailure(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return "code" in error ? error.message : (error.stack ?? error.message);
}

/** The log goes to standard error, which is `path` for a daemon in the background. That file is kept under a cap. */
export function openDaemonLog(path: string): WriteLog {
  process.stderr.on("error", () => undefined); // There is nowhere left to report it.
  return (message) => {
    unlessSystemError(() => {
      if (statSync(path).size <= MAX_BYTES) return;
      copyFileSync(path, `${path}.1`);
      truncateSync(path);
    });
    // A session's name must not forge a line, or steer a terminal.
    process.stderr.write(`${new Date().toISOString()} ${message.replace(/\p{Cc}+/gu, " ")}\n`);
  };
}

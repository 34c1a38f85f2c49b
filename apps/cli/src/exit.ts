import { constants } from "node:os";
import type { Session } from "@lifesign/monitor";

export const EXIT = { done: 0, failed: 1, usage: 2, cannotTell: 3, waitTimedOut: 124, noResult: 125 } as const;

/** Wrong usage that only shows after the flags have been parsed. */
export class UsageError extends Error {
  readonly code = "INVALID_OPTION";
}

const USAGE_CODES = [
  "INVALID_OPTION",
  "INVALID_PID",
  "INVALID_TARGET",
  "INVALID_RECORD",
  "AMBIGUOUS_REF",
  "UNKNOWN_SERVICE",
];
const DOUBT_CODES = ["CANNOT_TELL", "START_UNCONFIRMED"];

export function exitCodeOfError(code: string): number {
  if (USAGE_CODES.includes(code)) return EXIT.usage;
  return DOUBT_CODES.includes(code) ? EXIT.cannotTell : EXIT.failed;
}

/** One exit code for work on several sessions. A failure outranks a doubt. */
export function gravestExitCode(codes: readonly number[]): number {
  return [EXIT.failed, EXIT.usage, EXIT.cannotTell].find((code) => codes.includes(code)) ?? EXIT.done;
}

/** The session's result as a shell would report it. */
export function exitCodeOfSession({ state, outcome, exitCode, signal }: Session): number {
  if (state !== "ended") return EXIT.waitTimedOut;
  // A command that is told to end may exit with 0, though its work was not done.
  if (exitCode === 0 && (outcome === "timed-out" || outcome === "killed")) return EXIT.failed;
  // Only Windows can pass on a code of more than 8 bits. Elsewhere 256 would read as success.
  if (exitCode !== null && exitCode > 255 && process.platform !== "win32") return EXIT.failed;
  if (!signal) return exitCode ?? EXIT.noResult;
  // A signal without a name, such as a real-time one, reads like SIG34.
  return 128 + (constants.signals[signal as NodeJS.Signals] ?? Number(signal.slice(3)));
}

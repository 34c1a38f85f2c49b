import { constants } from "node:os";
import { getSystemErrorMap } from "node:util";

export type SupervisorErrorCode =
  | "INVALID_OPTION"
  | "JOB_NOT_FOUND"
  | "JOB_EXISTS"
  | "JOB_UNREADABLE"
  | "JOB_STILL_LIVE"
  | "START_FAILED"
  | "START_NOT_RECORDED"
  | "START_UNCONFIRMED"
  | "KEEPER_UNAVAILABLE"
  | "ADMISSION_CLOSED"
  | "WRONG_OWNER"
  | "NOT_PERMITTED"
  | "NO_INPUT"
  | "NO_TERMINAL"
  | "JOB_ENDED"
  | "INPUT_CLOSED"
  | "INPUT_NOT_TAKEN"
  | "KEEPER_UNRESPONSIVE";

/** The step at which a keeper failed to start its command, and the errno's name, such as `ENOENT`. */
export interface StartError {
  step: "record" | "cwd" | "exec";
  code: string;
}

export class SupervisorError extends Error {
  override readonly name = "SupervisorError";
  readonly code: SupervisorErrorCode;
  /** Set when the failure left a job's record behind. */
  readonly jobId: string | undefined;
  /** The cause as a clause that fits into another sentence: it has no lead-in, advice or full stop. */
  readonly detail: string;
  /** Set for `START_FAILED`. */
  readonly startError: StartError | undefined;

  constructor(
    code: SupervisorErrorCode,
    message: string,
    options: { jobId?: string; cause?: unknown; detail?: string; startError?: StartError } = {},
  ) {
    super(message, options);
    this.code = code;
    this.jobId = options.jobId;
    this.detail = options.detail ?? message;
    this.startError = options.startError;
  }
}

interface ErrorFacts {
  jobId?: string;
  startError?: StartError;
  /** Whole sentences that follow the cause in the message. */
  advice?: string;
  /** The detail begins with the name of an option or a method, which keeps its case. */
  startsWithName?: boolean;
}

/** Makes an error whose message is `detail` as a sentence. */
export function supervisorError(code: SupervisorErrorCode, detail: string, facts: ErrorFacts = {}): SupervisorError {
  const { advice, startsWithName, ...options } = facts;
  const sentence = `${startsWithName ? detail : detail.charAt(0).toUpperCase() + detail.slice(1)}.`;
  return new SupervisorError(code, advice ? `${sentence} ${advice}` : sentence, { ...options, detail });
}

/** Makes the error for a start that failed before its commit, so that no command can be running. */
export function nothingStarted(code: SupervisorErrorCode, detail: string): SupervisorError {
  return new SupervisorError(code, `Nothing was started: ${detail}.`, { detail });
}

/** The Windows keeper reports an error that has no errno as this plus Windows's own number. */
const WINDOWS_ERRORS_FROM = 100_000;

/** On Windows, Node's numbers are not C's, so one of C's is found by its name. */
function lookUpErrno(errno: number): [name: string, text: string] | undefined {
  const known = getSystemErrorMap();
  const direct = known.get(-Math.abs(errno));
  if (direct || process.platform !== "win32") return direct;
  const name = Object.entries(constants.errno).find(([, number]) => number === errno)?.[0];
  return name === "ENOEXEC"
    ? [name, "not a program that Windows can run"]
    : [...known.values()].find(([each]) => each === name);
}

/** For example "ENOSPC". Takes C's positive numbers and Node's negative ones. */
export function errnoName(errno: number): string {
  return lookUpErrno(errno)?.[0] ?? "UNKNOWN";
}

/** For example "no space left on device (ENOSPC)". Takes C's positive numbers and Node's negative ones. */
export function describeErrno(errno: number): string {
  if (errno >= WINDOWS_ERRORS_FROM) return `Windows error ${errno - WINDOWS_ERRORS_FROM}`;
  const known = lookUpErrno(errno);
  return known ? `${known[1]} (${known[0]})` : `system error ${Math.abs(errno)}`;
}

export const invalid = (detail: string, advice?: string) => supervisorError("INVALID_OPTION", detail, { advice });
/** For a clause that begins with the name of an option or a function, which must keep its case. */
export const invalidName = (detail: string, advice?: string) =>
  supervisorError("INVALID_OPTION", detail, { advice, startsWithName: true });

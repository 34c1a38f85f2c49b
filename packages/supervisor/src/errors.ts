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
  | "NOT_PERMITTED";

/** `jobId` is set when the failure left a job's record behind. */
export class SupervisorError extends Error {
  override readonly name = "SupervisorError";
  readonly code: SupervisorErrorCode;
  readonly jobId: string | undefined;

  constructor(code: SupervisorErrorCode, message: string, options: { jobId?: string; cause?: unknown } = {}) {
    super(message, options);
    this.code = code;
    this.jobId = options.jobId;
  }
}

/** True for a failed system call; with `codes`, only for one that failed in one of those ways. */
export function isSystemError(error: unknown, ...codes: string[]): error is NodeJS.ErrnoException & { errno: number } {
  if (!(error instanceof Error) || !("errno" in error) || !("code" in error)) return false;
  return codes.length === 0 || codes.includes(String(error.code));
}

/** For example "no space left on device (ENOSPC)". Takes C's positive numbers and Node's negative ones. */
export function describeErrno(errno: number): string {
  const known = getSystemErrorMap().get(-Math.abs(errno));
  return known ? `${known[1]} (${known[0]})` : `system error ${Math.abs(errno)}`;
}

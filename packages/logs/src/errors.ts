import { toSentence } from "@lifesign/internal/sentence";
import { systemErrorCode } from "@lifesign/internal/system-error";

/** Why a log could not be made or read. */
export type LogErrorCode =
  | "LOG_NOT_FOUND"
  | "LOG_TOO_NEW"
  | "LOG_DAMAGED"
  | "LOG_UNREADABLE"
  | "LOG_EXISTS"
  | "LOG_NOT_CREATED"
  | "LOG_CLOSED"
  | "INVALID_OPTION"
  | "INVALID_CURSOR";

/** Every failure that this package reports. `code` is stable; the message is for people. */
export class LogError extends Error {
  override readonly name = "LogError";
  readonly code: LogErrorCode;
  /** What went wrong, as a clause for use in another sentence: no advice and no full stop. */
  readonly detail: string;

  constructor(code: LogErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    this.detail = message;
  }
}

/** Builds a `LogError` from a clause and, optionally, sentences that say what to do next. */
export function logError(code: LogErrorCode, detail: string, advice?: string, options?: ErrorOptions): LogError {
  return Object.assign(new LogError(code, toSentence(detail, advice), options), { detail });
}

export function notFound(directory: string): LogError {
  return logError("LOG_NOT_FOUND", `there is no log in ${directory}`, "It was removed, or has not been created yet.");
}

export function unreadable(path: string, cause: unknown): LogError {
  const detail = `could not read ${path} (${systemErrorCode(cause)})`;
  return logError("LOG_UNREADABLE", detail, "Check the path and its permissions.", { cause });
}

export function badOption(name: string, value: unknown, expected: string): LogError {
  return logError("INVALID_OPTION", `the log option ${name} must be ${expected}, not ${String(value)}`);
}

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

  constructor(code: LogErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** The errno name of a failed system call. Any other error is a bug, and is thrown again. */
export function systemCode(error: unknown): string {
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (code === undefined || syscall === undefined) throw error;
  return code;
}

export function notFound(directory: string): LogError {
  return new LogError("LOG_NOT_FOUND", `There is no log in ${directory}. It was removed, or has not been created yet.`);
}

export function unreadable(path: string, cause: unknown): LogError {
  const message = `Could not read ${path} (${systemCode(cause)}). Check the path and its permissions.`;
  return new LogError("LOG_UNREADABLE", message, { cause });
}

export function badOption(name: string, value: unknown, expected: string): LogError {
  return new LogError("INVALID_OPTION", `The log option ${name} must be ${expected}, not ${String(value)}.`);
}

import { StoreError } from "@lifesign/store";

export type MonitorErrorCode =
  | "SESSION_NOT_FOUND"
  | "AMBIGUOUS_REF"
  | "INVALID_OPTION"
  | "INVALID_CONFIG"
  | "NAME_HELD"
  | "NOT_READY"
  | "RECIPE_LOST"
  | "TOO_MANY_QUEUED"
  | "SPOOL_FULL"
  | "NOT_APPLICABLE"
  | "NOT_RUNNING"
  | "STILL_LIVE"
  | "ALREADY_RESTARTED"
  | "KEY_HELD"
  | "FOREIGN_STORE_NOT_FOUND"
  | "WRONG_OWNER"
  | "NOT_PERMITTED"
  | "CANNOT_TELL";

/** The monitor's own failures. Those of the store, supervisor, probe and logs pass through, each with a `code`. */
export class MonitorError extends Error {
  override readonly name = "MonitorError";

  constructor(
    readonly code: MonitorErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export function isSystemError(error: unknown): error is NodeJS.ErrnoException {
  return error instanceof Error && "errno" in error && "syscall" in error;
}

/** The store can be read, but cannot take a change now. */
export function isUnwritable(error: unknown): error is StoreError {
  return error instanceof StoreError && ["STORE_LOCKED", "STORE_READ_ONLY", "STORE_FULL"].includes(error.code);
}

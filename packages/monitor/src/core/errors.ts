import { StoreError } from "@lifesign/store";

export type MonitorErrorCode =
  | "SESSION_NOT_FOUND"
  | "QUEUE_NOT_FOUND"
  | "AMBIGUOUS_REF"
  | "INVALID_OPTION"
  | "INVALID_CONFIG"
  | "NAME_HELD"
  | "NOT_READY"
  | "RECIPE_LOST"
  | "TOO_MANY_QUEUED"
  | "SPOOL_FULL"
  | "NOT_APPLICABLE"
  | "NO_TERMINAL"
  | "QUESTION_GONE"
  | "NOT_IN_FOREGROUND"
  | "NOT_RUNNING"
  | "STILL_LIVE"
  | "ALREADY_RESTARTED"
  | "KEY_HELD"
  | "PORT_HELD"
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

/** What is stored of a session cannot be used. `detail` is the message without its full stop, to quote in another. */
export class UnusableRecordError extends MonitorError {
  constructor(
    code: MonitorErrorCode,
    readonly detail: string,
  ) {
    super(code, `${detail}.`);
  }
}

/** Throws a backend's refusal, if it gave one. */
export function refuseIf(refusal: string | undefined): void {
  if (refusal !== undefined) throw new MonitorError("NOT_APPLICABLE", refusal);
}

/** The store can be read, but cannot take a change now. */
export function isUnwritable(error: unknown): error is StoreError {
  return error instanceof StoreError && ["STORE_LOCKED", "STORE_READ_ONLY", "STORE_FULL"].includes(error.code);
}

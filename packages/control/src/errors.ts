export type ControlErrorCode =
  | "CANNOT_TELL"
  | "DAEMON_NEWER"
  | "DAEMON_RUNNING"
  | "DAEMON_START_FAILED"
  | "INVALID_OPTION"
  | "NOT_APPLICABLE"
  | "NOT_PERMITTED";

/** Branch on `code`; the message is for people. Failures to use the lock are `StoreError`s. */
export class ControlError extends Error {
  override readonly name = "ControlError";

  constructor(
    readonly code: ControlErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export type NotifyErrorCode =
  "INVALID_CHANNEL" | "NOTIFICATION_TOO_LARGE" | "OUTBOX_DAMAGED" | "OUTBOX_TOO_NEW" | "OUTBOX_UNAVAILABLE";

/** Every error that this package throws. A delivery that fails is a `Failure`, not an error. */
export class NotifyError extends Error {
  override readonly name = "NotifyError";

  constructor(
    readonly code: NotifyErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** Why one attempt did not deliver. */
export interface Failure {
  /**
   * `unavailable`: the service took nothing, whatever the notification. `failed`: it answered with an error of its own.
   * `program`: the program that delivers did not succeed. `refused`: another attempt would get the same answer.
   */
  kind: "unavailable" | "failed" | "program" | "refused";
  /** Holds no URL and no token. */
  reason: string;
  retryAfterMs?: number;
}

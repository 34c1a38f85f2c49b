/**
 * A refusal by the daemon, with its `code` and HTTP `status`. Without a status, the code is `UNREACHABLE` (no answer
 * came, so an action may or may not have happened) or `BAD_RESPONSE`.
 */
export class ApiError extends Error {
  override readonly name = "ApiError";
  readonly code: string;
  readonly status: number | undefined;

  constructor(code: string, message: string, options: { status?: number; cause?: unknown } = {}) {
    super(message, options);
    this.code = code;
    this.status = options.status;
  }
}

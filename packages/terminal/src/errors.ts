/** Why a screen could not be shown, or input could not be typed. The supervisor's own errors pass through as they are. */
export type TerminalErrorCode = "INVALID_OPTION" | "NO_TERMINAL" | "NOT_A_TERMINAL";

/** Every failure that this package reports. `code` is stable; the message is for people. */
export class TerminalError extends Error {
  override readonly name = "TerminalError";
  readonly code: TerminalErrorCode;

  constructor(code: TerminalErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export type SourceErrorCode =
  "INVALID_TARGET" | "NO_SUCH_FOLDER" | "NO_SUCH_SOURCE" | "NOT_STOPPABLE" | "SOURCE_UNAVAILABLE";

/** An action that could not be done. A question that gets no answer is never thrown: it is an `unknown` verdict. */
export class SourceError extends Error {
  override readonly name = "SourceError";

  constructor(
    readonly code: SourceErrorCode,
    message: string,
  ) {
    super(message);
  }
}

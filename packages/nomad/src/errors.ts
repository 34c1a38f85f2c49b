export type NomadErrorCode =
  | "INVALID_OPTION"
  /** No usable answer came, so the request may or may not have taken effect. */
  | "NOMAD_UNANSWERED"
  | "NOMAD_DENIED"
  | "NOMAD_NOT_FOUND"
  | "NOMAD_REJECTED"
  /** A job may have been submitted. */
  | "START_UNCONFIRMED";

/** Its message never holds a token, a password or a job's environment. */
export class NomadError extends Error {
  override readonly name = "NomadError";

  constructor(
    readonly code: NomadErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export const invalid = (message: string) => new NomadError("INVALID_OPTION", message);

export function hasCode(error: unknown, ...codes: NomadErrorCode[]): error is NomadError {
  return error instanceof NomadError && codes.includes(error.code);
}

export function isSystemError(error: unknown): error is NodeJS.ErrnoException {
  return error instanceof Error && "errno" in error && "syscall" in error;
}

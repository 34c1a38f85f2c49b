import { toSentence } from "@lifesign/internal/sentence";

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
  /** What went wrong, as a clause for use in another sentence: no advice and no full stop. */
  readonly detail: string;

  constructor(
    readonly code: NomadErrorCode,
    message: string,
  ) {
    super(message);
    this.detail = message;
  }
}

/** The node answered that it has no such file, or does not know the allocation. */
export class MissingFileError extends NomadError {
  constructor(override readonly detail: string) {
    super("NOMAD_NOT_FOUND", toSentence(detail));
  }
}

/** Builds a `NomadError` from a clause and, optionally, sentences that say what to do next. */
export function nomadError(code: NomadErrorCode, detail: string, advice?: string): NomadError {
  return Object.assign(new NomadError(code, toSentence(detail, advice)), { detail });
}

export const invalid = (detail: string, advice?: string) => nomadError("INVALID_OPTION", detail, advice);

export function hasCode(error: unknown, ...codes: NomadErrorCode[]): error is NomadError {
  return error instanceof NomadError && codes.includes(error.code);
}

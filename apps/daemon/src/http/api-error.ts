import type { ContentfulStatusCode } from "hono/utils/http-status";

/** An expected failure of a request. Its `code` selects the HTTP status, as do the codes of the monitor's errors. */
export class ApiError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

const CODES: [ContentfulStatusCode, string[]][] = [
  [400, ["INVALID_REQUEST", "INVALID_OPTION", "INVALID_RECORD", "AMBIGUOUS_REF", "INVALID_CURSOR"]],
  [401, ["UNAUTHORIZED"]],
  [403, ["FORBIDDEN", "WRONG_OWNER", "NOT_PERMITTED"]],
  [404, ["NOT_FOUND", "SESSION_NOT_FOUND", "QUEUE_NOT_FOUND", "JOB_NOT_FOUND", "LOG_NOT_FOUND"]],
  [
    409,
    [
      "NOT_APPLICABLE",
      "NOT_RUNNING",
      "STILL_LIVE",
      "JOB_STILL_LIVE",
      "ALREADY_RESTARTED",
      "CANNOT_TELL",
      "ADMISSION_CLOSED",
      "NAME_HELD",
      "KEY_HELD",
      "PORT_HELD",
      "NOT_STOPPABLE",
      "NOT_READY",
      "RECIPE_LOST",
      "LOG_REPLACED",
      "NO_TERMINAL",
      "NO_INPUT",
      "JOB_ENDED",
      "INPUT_CLOSED",
      "INPUT_NOT_TAKEN",
      "KEEPER_UNRESPONSIVE",
      "QUESTION_GONE",
      "NOT_IN_FOREGROUND",
    ],
  ],
  [413, ["BODY_TOO_LARGE"]],
  [422, ["START_FAILED"]],
  [429, ["TOO_MANY_STREAMS", "TOO_MANY_QUEUED"]],
  [502, ["NOMAD_UNANSWERED", "NOMAD_DENIED", "NOMAD_NOT_FOUND", "NOMAD_REJECTED"]],
];

/** The status and body that answer an error. Undefined for one without a code, which is a bug. */
export function errorResponseOf(
  error: Error,
): { status: ContentfulStatusCode; code: string; message: string } | undefined {
  if (!("code" in error) || typeof error.code !== "string" || error.code.startsWith("ERR_")) return undefined;
  const { code, message } = error;
  const status = CODES.find(([, codes]) => codes.includes(code))?.[0] ?? (code.startsWith("STORE_") ? 503 : 500);
  return { status, code, message };
}

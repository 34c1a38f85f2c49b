export type ProjectErrorCode =
  | "NO_PROJECT_FILE"
  | "PROJECT_FILE_EXISTS"
  | "INVALID_CONFIG"
  | "UNKNOWN_SERVICE"
  | "DIGEST_KEY_UNAVAILABLE"
  | "CHANGED_MEANWHILE"
  | "PIPE_NOT_READ";

/** The project's own failures. Those of the monitor pass through, each with a `code`. */
export class ProjectError extends Error {
  override readonly name = "ProjectError";

  constructor(
    readonly code: ProjectErrorCode,
    message: string,
  ) {
    super(message);
  }
}

/** A message must never quote a value from the file, which may be a secret. */
export function invalidAt(path: string, line: number | undefined, problem: string): ProjectError {
  return new ProjectError(
    "INVALID_CONFIG",
    `${path}${line ? `, line ${line}` : ""}: ${problem.replace(/(?<![.?])$/, ".")}`,
  );
}

/** Every failure that is foreseen has a code. */
export function hasCode(error: unknown, ...codes: string[]): error is Error & { code: string } {
  const code = error instanceof Error && "code" in error ? error.code : undefined;
  return typeof code === "string" && (codes.length === 0 || codes.includes(code));
}

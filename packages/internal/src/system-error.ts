/** True for a failed system call. With `codes`, only for one that failed in one of those ways. */
export function isSystemError(error: unknown, ...codes: string[]): error is NodeJS.ErrnoException & { errno: number } {
  // Not `instanceof Error`, which is false for Node's own errors inside a vm context, as under Jest.
  if (typeof error !== "object" || error === null || !("code" in error)) return false;
  if (!("errno" in error || "syscall" in error)) return false;
  return codes.length === 0 || codes.includes(String(error.code));
}

/** The code of a failed system call, such as ENOENT. Any other error is a bug, and is thrown again. */
export function systemErrorCode(error: unknown): string {
  if (isSystemError(error)) return String(error.code);
  throw error;
}

/** Gives the result of `call`, or undefined if a system call in it fails. With `codes`, other failures are thrown. */
export function unlessSystemError<T>(call: () => T, ...codes: string[]): T | undefined {
  try {
    return call();
  } catch (error) {
    if (isSystemError(error, ...codes)) return undefined;
    throw error;
  }
}

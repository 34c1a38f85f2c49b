/** True for a failed system call. With `codes`, only for one that failed in one of those ways. */
export function isSystemError(error: unknown, ...codes: string[]): error is NodeJS.ErrnoException & { errno: number } {
  if (!(error instanceof Error) || !("errno" in error) || !("code" in error)) return false;
  return codes.length === 0 || codes.includes(String(error.code));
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

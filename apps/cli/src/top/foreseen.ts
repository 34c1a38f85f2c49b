/** Every failure that is foreseen has a code. Any other is a bug. */
export const isForeseen = (error: unknown): error is Error => error instanceof Error && "code" in error;

/** The message of a foreseen failure. A bug is thrown again. */
export function messageOfForeseen(error: unknown): string {
  if (isForeseen(error)) return error.message;
  throw error;
}

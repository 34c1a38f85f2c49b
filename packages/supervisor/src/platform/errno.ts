import { isSystemError } from "@lifesign/internal/system-error";

/** The errno with which `action` fails, or undefined if it does not. */
export function errnoOf(action: () => void): number | undefined {
  try {
    action();
    return undefined;
  } catch (error) {
    if (!isSystemError(error)) throw error;
    return Math.abs(error.errno);
  }
}

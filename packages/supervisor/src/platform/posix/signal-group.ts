import { isSystemError } from "@lifesign/internal/system-error";

/** Signals a process group. False if the group has no member. */
export function signalGroup(groupId: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-groupId, signal);
  } catch (error) {
    if (!isSystemError(error)) throw error;
    return error.code !== "ESRCH";
  }
}

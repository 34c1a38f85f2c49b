import { constants } from "node:os";
import { isSystemError } from "@lifesign/internal/system-error";

/** Only on Linux can the native keeper follow a tree. Elsewhere the portable one, which asks `ps`, sees more. */
export const PREFERS_NATIVE_KEEPER = process.platform === "linux";

export const NULL_DEVICE = "/dev/null";

/** For example "SIGTERM". A signal without a name, such as a real-time one, gives "SIG34". */
export function signalName(signal: number): string {
  return Object.entries(constants.signals).find(([, number]) => number === signal)?.[0] ?? `SIG${signal}`;
}

/** Signals a process group. False if the group has no member. */
export function signalGroup(groupId: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-groupId, signal);
  } catch (error) {
    if (!isSystemError(error)) throw error;
    return error.code !== "ESRCH";
  }
}

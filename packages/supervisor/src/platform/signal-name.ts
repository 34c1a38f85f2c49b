import { constants } from "node:os";

/** For example "SIGTERM". A signal without a name, such as a real-time one, gives "SIG34". */
export function signalName(signal: number): string {
  return Object.entries(constants.signals).find(([, number]) => number === signal)?.[0] ?? `SIG${signal}`;
}

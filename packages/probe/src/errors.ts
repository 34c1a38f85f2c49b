import { constants } from "node:os";
import { inspect } from "node:util";

const MAX_PID = 2 ** 31 - 1;

/** A wrong argument. Trouble with the system is never thrown: it is an `unknown` verdict. */
export class ProbeError extends Error {
  override readonly name = "ProbeError";

  constructor(
    readonly code: "INVALID_PID" | "INVALID_SIGNAL" | "INVALID_MARK",
    message: string,
  ) {
    super(message);
  }
}

/** To kill(2), zero and negative numbers mean whole groups of processes. */
export function assertPid(pid: number): void {
  if (Number.isInteger(pid) && pid >= 1 && pid <= MAX_PID) return;
  throw new ProbeError("INVALID_PID", `${inspect(pid)} is not a PID. Give a whole number from 1 to ${MAX_PID}.`);
}

export function assertSignal(signal: string, known: readonly string[] = Object.keys(constants.signals)): void {
  if (known.includes(signal)) return;
  throw new ProbeError("INVALID_SIGNAL", `${inspect(signal)} is not a signal here. Give a name such as SIGTERM.`);
}

export function assertMark(mark: string): void {
  if (/^[^=\0]+=[^\0]*$/.test(mark)) return;
  throw new ProbeError("INVALID_MARK", `${inspect(mark)} is not an environment entry. Give the mark as KEY=value.`);
}

/** The errno name of a failed system call. Any other error is a bug, and is thrown on. */
export function errnoOf(error: unknown): string {
  const code = (error as { code?: unknown } | null)?.code;
  if (typeof code === "string" && !code.startsWith("ERR_")) return code;
  throw error;
}

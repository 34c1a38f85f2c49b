// Setting up Node's standard streams takes several milliseconds, so a command that prints one answer does without them.
import { once } from "node:events";
import { fstatSync, writeSync } from "node:fs";

let onBroken: (error: NodeJS.ErrnoException) => void = () => undefined;
let written = false;
let terminal: boolean | undefined;
/** Once a stream is in use it may hold earlier text, so all else must follow it. */
const streaming = { out: false, error: false };

/** `handle` must end the process. */
export function whenOutputBreaks(handle: typeof onBroken): void {
  onBroken = handle;
}

export function isTerminal(): boolean {
  terminal ??= fstatSync(1).isCharacterDevice() && Boolean(process.stdout.isTTY);
  return terminal;
}

/** Whether anything has gone to standard output, or may have. */
export const hasOutput = () => written || streaming.out;

/** Standard output as a stream, whose failure is handled. */
export function stdout(): NodeJS.WriteStream {
  if (!streaming.out) process.stdout.on("error", (error) => onBroken(error));
  streaming.out = true;
  return process.stdout;
}

/** Gives what is left if the reader is not ready for it. */
function writeDirectly(fd: number, data: string | Uint8Array, onFailure: typeof onBroken): string | Uint8Array {
  // A direct write can block, and a handler for Ctrl-C could not run meanwhile. A Windows console needs converting for.
  if (process.listenerCount("SIGINT") > 0 || process.platform === "win32") return data;
  let rest = typeof data === "string" ? Buffer.from(data) : data;
  try {
    while (rest.length > 0) rest = rest.subarray(writeSync(fd, rest));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EAGAIN") onFailure(error as NodeJS.ErrnoException);
  }
  return rest;
}

/** Data goes to standard output. Waiting for a slow reader keeps memory flat. */
export async function write(data: string | Uint8Array): Promise<void> {
  written ||= data.length > 0;
  const rest = streaming.out ? data : writeDirectly(1, data, onBroken);
  if (rest.length > 0 && !stdout().write(rest)) await once(process.stdout, "drain");
}

export function writeError(text: string): void {
  // There is nowhere left to report a failure.
  const ignore = () => undefined;
  const rest = streaming.error ? text : writeDirectly(2, text, ignore);
  if (rest.length === 0) return;
  if (!streaming.error) process.stderr.on("error", ignore);
  streaming.error = true;
  process.stderr.write(rest);
}

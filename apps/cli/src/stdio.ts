// Setting up Node's standard streams takes several milliseconds, so a command that prints one answer does without them.
import { once } from "node:events";
import { fstatSync, writeSync } from "node:fs";

let onBroken: (error: NodeJS.ErrnoException) => void = () => undefined;
let terminal: boolean | undefined;
let streaming = false;

/** `handle` must end the process. */
export function whenOutputBreaks(handle: typeof onBroken): void {
  onBroken = handle;
}

export function isTerminal(): boolean {
  terminal ??= fstatSync(1).isCharacterDevice() && Boolean(process.stdout.isTTY);
  return terminal;
}

/** Standard output as a stream, whose failure is handled. */
export function stdout(): NodeJS.WriteStream {
  if (!streaming) process.stdout.on("error", (error) => onBroken(error));
  streaming = true;
  return process.stdout;
}

export function writeError(text: string): void {
  // There is nowhere left to report a failure.
  if (process.stderr.listenerCount("error") === 0) process.stderr.on("error", () => undefined);
  process.stderr.write(text);
}

/** Gives what is left if the reader is not ready for it. */
function writeDirectly(data: Uint8Array): Uint8Array {
  let rest = data;
  try {
    while (rest.length > 0) rest = rest.subarray(writeSync(1, rest));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EAGAIN") onBroken(error as NodeJS.ErrnoException);
  }
  return rest;
}

/** Data goes to standard output. Waiting for a slow reader keeps memory flat. */
export async function write(data: string | Uint8Array): Promise<void> {
  // A direct write can block, and a handler for Ctrl-C could not run meanwhile.
  const direct = !streaming && !isTerminal() && process.listenerCount("SIGINT") === 0;
  const rest = direct ? writeDirectly(typeof data === "string" ? Buffer.from(data) : data) : data;
  if (rest.length > 0 && !stdout().write(rest)) await once(process.stdout, "drain");
}

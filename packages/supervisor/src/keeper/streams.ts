// The command's standard streams under the portable keeper: FIFOs that it makes, or the sockets that Node makes.
import type { ChildProcess } from "node:child_process";
import { closeSync, constants, openSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Writable } from "node:stream";
import { platform } from "../platform/current.js";
import { makeFifos, openInputPipe, openPipe } from "../platform/posix/fifo.js";
import { serveInput } from "./input-server.js";
import type { Output } from "./output.js";

export type Stdio = (number | "ignore" | "pipe")[];

export interface Streams {
  stdio: Stdio;
  /** Closes the command's ends, and gives the output. `child` is needed for those that are "pipe". */
  afterSpawn(child?: ChildProcess): Output;
}

/** The FIFOs that must exist before `openStreams` is called. */
export function outputFifos(folder: string): string[] {
  return platform.streamsAreFifos ? [join(folder, "stdout"), join(folder, "stderr")] : [];
}

function serveFifo(folder: string): number {
  const path = join(folder, "stdin");
  makeFifos(path);
  const { readFd, writeFd } = openInputPipe(path);
  let isOpen = true;
  serveInput(folder, {
    descriptor: () => (isOpen ? writeFd : "closed"),
    close() {
      if (isOpen) closeSync(writeFd);
      isOpen = false;
    },
  });
  return readFd;
}

/** Node would take bytes that the socket has no room for, so they are written to its descriptor, which only its handle has. */
function serveSocket(
  folder: string,
  socket: () => (Writable & { _handle?: { fd: number } | null }) | undefined,
): "pipe" {
  serveInput(folder, {
    descriptor: () => (socket() ? (socket()?._handle?.fd ?? "closed") : "not-yet"),
    close: () => socket()?.destroy(),
  });
  return "pipe";
}

/** Opens the output, and the input that the keeper's optional arguments ask for. */
export function openStreams(folder: string, optional: [string, string][]): Streams {
  const { input, stdin } = Object.fromEntries(optional);
  let inputSocket: Writable | undefined;
  let source: Stdio[number] = "ignore";
  // Opened without blocking, in case the file has been replaced by a FIFO. The spawn makes it block again.
  if (input !== undefined) source = openSync(resolve(folder, input), constants.O_RDONLY | constants.O_NONBLOCK);
  else if (stdin !== undefined)
    source = platform.streamsAreFifos ? serveFifo(folder) : serveSocket(folder, () => inputSocket);
  const [stdout, stderr] = outputFifos(folder).map(openPipe);
  const stdio: Stdio = [source, stdout?.writeFd ?? "pipe", stderr?.writeFd ?? "pipe"];
  return {
    stdio,
    afterSpawn(child) {
      for (const end of stdio) if (typeof end === "number") closeSync(end);
      inputSocket = child?.stdin ?? undefined;
      return { stdout: stdout?.reader ?? child?.stdout, stderr: stderr?.reader ?? child?.stderr };
    },
  };
}

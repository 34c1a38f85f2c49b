import { spawnSync } from "node:child_process";
import { closeSync, constants, fstatSync, openSync, unlinkSync, writeSync } from "node:fs";
import { Socket } from "node:net";
import { isSystemError } from "@lifesign/internal/system-error";
import { SupervisorError } from "../../errors.js";

/** Node cannot make a FIFO itself. */
export function makeFifos(...paths: string[]): void {
  const PATH = [process.env.PATH, "/usr/bin", "/bin"].filter(Boolean).join(":");
  const { status, error, stderr } = spawnSync("mkfifo", ["-m", "600", ...paths], { env: { PATH }, encoding: "utf8" });
  if (status === 0) return;
  const failure = `the FIFO ${paths[0]}: ${error?.message ?? stderr.trim()}`;
  throw new SupervisorError("START_NOT_RECORDED", `Cannot make ${failure}`, { detail: `cannot make ${failure}` });
}

/** Opens a FIFO to read from. It is opened for writing too, so that the stream does not end when a writer closes. */
export function holdFifo(path: string): Socket {
  return new Socket({ fd: openSync(path, constants.O_RDWR | constants.O_NONBLOCK), readable: true, writable: false });
}

/** Turns a FIFO into a nameless pipe. Node's own "pipes" are sockets, on which `echo > /dev/stderr` fails. */
export function openPipe(path: string): { reader: Socket; writeFd: number } {
  const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  const writeFd = openSync(path, constants.O_WRONLY);
  unlinkSync(path);
  return { reader: new Socket({ fd, readable: true, writable: false }), writeFd };
}

/** Turns a FIFO into a nameless pipe for a command's input. Neither end blocks, until a spawn makes `readFd` do so. */
export function openInputPipe(path: string): { readFd: number; writeFd: number } {
  const readFd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  const writeFd = openSync(path, constants.O_WRONLY | constants.O_NONBLOCK);
  unlinkSync(path);
  return { readFd, writeFd };
}

/** True if a process has the FIFO open for reading. If so, `message` is written to it. Never blocks. */
export function reachFifoReader(path: string, message?: string): boolean {
  let fd: number | undefined;
  try {
    fd = openSync(path, constants.O_WRONLY | constants.O_NONBLOCK);
    if (!fstatSync(fd).isFIFO()) return false;
    if (message) writeSync(fd, message);
    return true;
  } catch (error) {
    if (!isSystemError(error)) throw error;
    return error.code === "EAGAIN"; // The FIFO is full, so it has a reader that is paused.
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}

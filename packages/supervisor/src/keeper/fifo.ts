import { spawnSync } from "node:child_process";
import { constants, openSync, unlinkSync } from "node:fs";
import { Socket } from "node:net";
import { SupervisorError } from "../errors.js";

/** Node cannot make a FIFO itself. */
export function makeFifos(...paths: string[]): void {
  const PATH = [process.env.PATH, "/usr/bin", "/bin"].filter(Boolean).join(":");
  const { status, error, stderr } = spawnSync("mkfifo", ["-m", "600", ...paths], { env: { PATH }, encoding: "utf8" });
  if (status === 0) return;
  throw new SupervisorError(
    "START_NOT_RECORDED",
    `Cannot make the FIFO ${paths[0]}: ${error?.message ?? stderr.trim()}`,
  );
}

/** Opened for writing too, so that it never reports an end when a caller closes its side. */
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

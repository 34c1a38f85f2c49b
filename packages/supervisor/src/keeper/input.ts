import { constants, openSync } from "node:fs";
import { join, resolve } from "node:path";
import { makeFifos, openInputPipe } from "../platform/posix/fifo.js";
import { serveInput } from "./input-server.js";

/** Opens the input that the keeper's optional arguments ask for. Gives the command's descriptor, if it has one. */
export function openInput(folder: string, optional: [string, string][]): number | undefined {
  const { input, stdin } = Object.fromEntries(optional);
  // Opened without blocking, in case the file has been replaced by a FIFO. The spawn makes it block again.
  if (input !== undefined) return openSync(resolve(folder, input), constants.O_RDONLY | constants.O_NONBLOCK);
  if (stdin === undefined) return undefined;
  const path = join(folder, "stdin");
  makeFifos(path);
  const { readFd, writeFd } = openInputPipe(path);
  serveInput(folder, writeFd);
  return readFd;
}

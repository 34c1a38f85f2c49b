// A named pipe is not in the file system, so its keeper writes its name into a file in the job's folder.
import { EventEmitter } from "node:events";
import { closeSync, constants, openSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { isSystemError, unlessSystemError } from "@lifesign/internal/system-error";
import type { Lifeline, SocketAddress } from "../platform.js";

const PREFIX = "\\\\.\\pipe\\lifesign-";

/** Undefined if the file holds anything else, which must not be opened as a path. */
function readPipeName(path: string): string | undefined {
  const name = readFileSync(path, "latin1");
  return name.startsWith(PREFIX) && /^[0-9a-f]{32}$/.test(name.slice(PREFIX.length)) ? name : undefined;
}

/** The error's code if the path cannot be opened for writing. */
function tryToOpen(path: string): string | undefined {
  try {
    closeSync(openSync(path, constants.O_WRONLY));
    return undefined;
  } catch (error) {
    if (!isSystemError(error)) throw error;
    return error.code;
  }
}

/** Opening the pipe is what wakes the keeper. A busy pipe has another caller, for whom the keeper is about to wake. */
export function reachLifeline(path: string): boolean {
  const name = unlessSystemError(() => readPipeName(path));
  return name !== undefined && (tryToOpen(name) ?? "EBUSY") === "EBUSY";
}

/**
 * Once a keeper has died, any user can make a pipe of the same name, and would get what is typed. So the name counts
 * only while the keeper holds its file, which no one else can then open for writing.
 */
export function pipeAddress(folder: string, file: string): SocketAddress {
  const path = join(folder, file);
  const name = readPipeName(path);
  if (name && tryToOpen(path) === "EBUSY") return { path: name, release: () => undefined };
  throw Object.assign(new Error(`no keeper holds ${path}`), { code: "ECONNREFUSED", syscall: "connect" });
}

/** For an app that keeps a job itself. */
export function holdLifeline(path: string): Lifeline {
  const name = PREFIX + crypto.randomUUID().replaceAll("-", "");
  writeFileSync(path, name, { flag: "wx" });
  const lifeline = new EventEmitter();
  const server = createServer((caller) => {
    caller.destroy();
    lifeline.emit("data");
  });
  // Without a lifeline, whoever stops the job ends its processes directly.
  server.on("error", () => server.close()).listen({ path: name, exclusive: true });
  return Object.assign(lifeline, { destroy: () => void server.close() });
}

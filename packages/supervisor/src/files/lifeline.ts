import { closeSync, constants, fstatSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { isSystemError } from "../errors.js";
import { FILES } from "./names.js";

/**
 * The lifeline is a FIFO that only the keeper reads. Opening it for writing succeeds just while the keeper lives,
 * even from another PID namespace through a read-only mount. Failure proves nothing: another kernel, or an overlay
 * of the folder, has a FIFO of its own at that path.
 */
function useLifeline(folder: string, use?: (fd: number) => void): boolean {
  let fd: number | undefined;
  try {
    fd = openSync(join(folder, FILES.lifeline), constants.O_WRONLY | constants.O_NONBLOCK);
    if (!fstatSync(fd).isFIFO()) return false;
    use?.(fd);
    return true;
  } catch (error) {
    if (!isSystemError(error)) throw error;
    return error.code === "EAGAIN"; // Full of earlier rings, so held by a keeper that is paused.
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}

export function isLifelineHeld(folder: string): boolean {
  return useLifeline(folder);
}

/** Makes the keeper read its request file. False if no keeper was reached. */
export function ringLifeline(folder: string): boolean {
  return useLifeline(folder, (fd) => writeSync(fd, "\n"));
}

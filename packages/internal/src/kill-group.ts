import type { ChildProcess } from "node:child_process";
import { isSystemError } from "./system-error.js";

/**
 * Kills the process group of a child that was spawned with `detached`. It does nothing once the child has been reaped,
 * because the group's id may by then belong to another process.
 */
export function killGroup(child: ChildProcess): void {
  if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
  // Windows has no groups to kill.
  if (process.platform === "win32") return void child.kill();
  try {
    process.kill(-child.pid, "SIGKILL");
  } catch (error) {
    if (!isSystemError(error, "ESRCH", "EPERM")) throw error;
    child.kill("SIGKILL");
  }
}

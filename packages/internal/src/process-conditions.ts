// A process's conditions are the umask, niceness and resource limits that it passes on to its children.
import { getPriority, setPriority } from "node:os";
import { listProcFolder, readProcFile } from "./linux-proc.js";
import { type Limits, parseLimit, readOwnLimits, readProcLimits, setLimits } from "./resource-limits.js";
import { unlessSystemError } from "./system-error.js";

/** The limits that can make a process fail. The others only bound what lifesign's own processes never ask for. */
const RESTRAINING_LIMITS = ["as", "cpu", "data", "fsize"];

export function readOwnConditions(): { umask: number; nice: number; limits: Limits } {
  if (process.platform === "win32") return { umask: 0, nice: getPriority(), limits: {} };
  // process.umask() reads the mask by setting it to 0 for a moment, which a file created by another thread could meet.
  const status = readProcFile("self/status");
  const umask = /^Umask:\t([0-7]+)$/m.exec(status)?.[1];
  return { umask: umask ? Number.parseInt(umask, 8) : process.umask(), nice: getPriority(), limits: readOwnLimits() };
}

/** Sets the niceness of a process or, on Linux, of one thread. 0 is the caller. False if that is not allowed. */
export function setNiceness(id: number, nice: number): boolean {
  return unlessSystemError(() => setPriority(id, nice) ?? true) ?? false;
}

/**
 * Frees one of lifesign's own processes from the conditions of the command that started it, as far as the system
 * allows: without privileges, a process can neither lower its niceness nor raise a hard limit.
 */
export function shedCallerConditions(umask: number): void {
  process.umask(umask);
  if (getPriority() > 0) {
    const threads = listProcFolder("self/task") ?? [0];
    for (const thread of threads) setNiceness(Number(thread), 0);
  }
  const free = "unlimited:unlimited";
  const limits = readProcLimits("self");
  const restraining = RESTRAINING_LIMITS.filter((name) => (limits[name] ?? free) !== free);
  setLimits(process.pid, Object.fromEntries(restraining.map((name) => [name, free])));
}

/** True if another process has a higher niceness or a lower hard limit than this one, and is freer in nothing. */
export function isMoreRestricted(pid: number): boolean {
  const nice = unlessSystemError(() => getPriority(pid));
  if (nice === undefined) return false;
  const own = readProcLimits("self");
  // For each condition, how much more room this process has.
  const margins = Object.entries(readProcLimits(pid)).map(
    ([name, limit]) => parseLimit(own[name] ?? limit).hard - parseLimit(limit).hard,
  );
  margins.push(BigInt(nice - getPriority()));
  return margins.some((margin) => margin > 0n) && margins.every((margin) => margin >= 0n);
}

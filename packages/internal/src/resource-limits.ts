// Resource limits, as `ulimit` sets them. Node can neither read nor set them itself.
import { spawnSync } from "node:child_process";
import { readProcFile } from "./linux-proc.js";

/** `SOFT:HARD` by the limit's name, such as `{ nofile: "1024:4096" }`. Text, because a limit can exceed 2^53. */
export type Limits = Record<string, string>;

/** Each limit's row in /proc/PID/limits. The names are those of setrlimit(2) and prlimit(1). */
const PROC_ROWS: Record<string, string> = {
  cpu: "cpu time",
  fsize: "file size",
  data: "data size",
  stack: "stack size",
  core: "core file size",
  rss: "resident set",
  nproc: "processes",
  nofile: "open files",
  memlock: "locked memory",
  as: "address space",
  locks: "file locks",
  sigpending: "pending signals",
  msgqueue: "msgqueue size",
  nice: "nice priority",
  rtprio: "realtime priority",
  rttime: "realtime timeout",
};

/** The flag of `ulimit` in a POSIX shell, and how many bytes, seconds or files its unit is. */
const SHELL_FLAGS: Record<string, [flag: string, unit: bigint]> = {
  cpu: ["t", 1n],
  fsize: ["f", 512n],
  data: ["d", 1024n],
  stack: ["s", 1024n],
  core: ["c", 512n],
  nofile: ["n", 1n],
  as: ["v", 1024n],
};

const UNLIMITED = 2n ** 64n - 1n;
const toText = (amount: bigint) => (amount === UNLIMITED ? "unlimited" : String(amount));

const LIMIT_NAMES = Object.keys(PROC_ROWS);

export function parseLimit(limit: string): { soft: bigint; hard: bigint } {
  const [soft = 0n, hard = 0n] = limit.split(":").map((text) => (text === "unlimited" ? UNLIMITED : BigInt(text)));
  return { soft, hard };
}

export function isLimit(name: string, limit: unknown): boolean {
  if (!LIMIT_NAMES.includes(name) || typeof limit !== "string") return false;
  if (!/^(\d{1,20}|unlimited):(\d{1,20}|unlimited)$/.test(limit)) return false;
  const { soft, hard } = parseLimit(limit);
  return soft <= hard && hard <= UNLIMITED;
}

/** A process's limits, from /proc. Empty where that cannot be read. */
export function readProcLimits(pid: number | "self"): Limits {
  const table = readProcFile(`${pid}/limits`);
  const limits: Limits = {};
  // Every start reads this, so it avoids regular expressions. The kernel pads each column to a fixed width.
  for (const name of LIMIT_NAMES) {
    const row = table.indexOf(`Max ${PROC_ROWS[name]} `);
    if (row >= 0) limits[name] = `${table.slice(row + 26, row + 46).trim()}:${table.slice(row + 47, row + 67).trim()}`;
  }
  return limits;
}

/** This process's limits as a shell reports them, for systems without /proc. */
export function readShellLimits(): Limits {
  const flags = Object.entries(SHELL_FLAGS);
  const script = flags.map(([, [flag]]) => `echo $(ulimit -S -${flag}) $(ulimit -H -${flag})`).join(";");
  const lines = spawnSync("/bin/sh", ["-c", script], { encoding: "latin1", env: {} }).stdout?.split("\n") ?? [];
  const limits = flags.map(([name, [, unit]], index): [string, string] => [
    name,
    (lines[index] ?? "").replace(/\d+/g, (amount) => String(BigInt(amount) * unit)).replace(" ", ":"),
  ]);
  return Object.fromEntries(limits.filter(([name, limit]) => isLimit(name, limit)));
}

export function readOwnLimits(): Limits {
  if (process.platform === "win32") return {};
  return process.platform === "linux" ? readProcLimits("self") : readShellLimits();
}

/** `wanted`, cut down to the hard limit in `current`, which only a privileged process can exceed. */
export function clampLimit(wanted: string, current: string): string {
  const ceiling = parseLimit(current).hard;
  const { soft, hard } = parseLimit(wanted);
  if (hard <= ceiling) return wanted;
  return soft <= ceiling ? `${toText(soft)}:${ceiling}` : `${ceiling}:${ceiling}`;
}

/** util-linux's tool, looked for in the system's own folders so that no job's PATH can replace it. */
export const PRLIMIT_PATHS = ["/usr/bin/prlimit", "/bin/prlimit", "/run/current-system/sw/bin/prlimit"];

export const prlimitFlags = (limits: Limits) => Object.entries(limits).map(([name, limit]) => `--${name}=${limit}`);

/** Runs prlimit(1). False if the system refuses the limits, or has no such tool. */
export function runPrlimit(args: string[]): boolean {
  for (const program of PRLIMIT_PATHS) {
    const { error, status } = spawnSync(program, args, { stdio: "ignore", env: {} });
    if (!error) return status === 0;
  }
  return false;
}

/** Gives a running process these limits, or the nearest that are allowed. Returns the names of those that it lacks. */
export function setLimits(pid: number, wanted: Limits): string[] {
  const set = (limits: Limits) => runPrlimit([`--pid=${pid}`, ...prlimitFlags(limits)]);
  if (Object.keys(wanted).length === 0 || set(wanted)) return [];
  const current = readProcLimits(pid);
  const nearest = Object.entries(wanted).map(([name, limit]) => [name, clampLimit(limit, current[name] ?? limit)]);
  set(Object.fromEntries(nearest));
  const reached = readProcLimits(pid);
  return Object.keys(wanted).filter((name) => reached[name] !== wanted[name]);
}

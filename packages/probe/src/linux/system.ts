import { type Lookup, type ProcessTable, type Row, type System, unknown } from "../system.js";
import type { Scope, Unknown } from "../types.js";
import { readChildPids } from "./children.js";
import { pidsNamed, readOpenFiles, readTerminal } from "./descriptors.js";
import { describeProcess, readEnvironment } from "./details.js";
import { isDenied, isMissing, readPids, readText } from "./files.js";
import { HeldProcesses } from "./held.js";
import { portReader, readUsage } from "./resources.js";
import { readScope, showsOwnNamespace } from "./scope.js";
import { parseStat } from "./stat.js";
import { readState } from "./state.js";

/** A busy machine always has new processes, so the search for them must end somewhere. */
const MAX_LISTING_ROUNDS = 4;

export function openLinux(procRoot: string, holdUntil?: AbortSignal): System {
  const scope = readScope(procRoot);
  if (!showsOwnNamespace(procRoot)) return { scope, hasPidNamespaces: true };
  const read = (pid: number) => readProcess(procRoot, scope, pid);
  const table: ProcessTable = {
    reader: () => read,
    list: () => listProcesses(procRoot, read),
    environments: () => (pid) => readEnvironment(procRoot, pid),
    usage: () => (pid) => readUsage(procRoot, pid),
    ports: (_pids, address) => portReader(procRoot, address),
    describe: (entry) => describeProcess(procRoot, entry),
    named: (test, skip) =>
      pidsNamed(procRoot, test, skip)
        .map(read)
        .filter((reading) => reading.verdict === "found"),
    openFiles: (pid) => readOpenFiles(procRoot, pid),
    terminal: (pid) => readTerminal(procRoot, pid),
    childPids: (pid) => readChildPids(procRoot, pid),
    held: holdUntil && new HeldProcesses(procRoot, holdUntil),
    canBeParent: (parent, child) => Number(parent.identity.start) <= Number(child.identity.start),
  };
  return { scope, hasPidNamespaces: true, table };
}

function readProcess(procRoot: string, scope: Scope, pid: number): Lookup {
  const reading = readOnce(procRoot, scope, pid);
  // When a thread calls exec it takes the main thread's place, and one read can catch the old one dying.
  const looksDead = reading.verdict === "found" ? reading.zombie : reading.verdict !== "unknown";
  return looksDead ? readOnce(procRoot, scope, pid) : reading;
}

function readOnce(procRoot: string, scope: Scope, pid: number): Lookup {
  const path = `${procRoot}/${pid}/stat`;
  const { value, errno } = readText(path);
  if (errno !== undefined) {
    if (isMissing(errno)) return { verdict: "missing" };
    return unknown(isDenied(errno) ? "hidden" : "probe-failed", `reading ${path} failed with ${errno}`);
  }
  const stat = parseStat(value);
  if (stat?.pid !== pid) return unknown("probe-failed", `${path} is not in the expected form`);
  // A task that is reaped during the read has session -1, and other fields that mean nothing.
  if (stat.sessionId === -1) return { verdict: "missing" };
  if (stat.isThread) return { verdict: "thread" };
  const { start, parentPid, groupId, sessionId, name } = stat;
  const { zombie, paused } = readState(procRoot, stat);
  const entry = {
    identity: { host: scope.host, boot: scope.boot, pidNamespace: scope.pidNamespace, pid, start },
    parentPid,
    groupId,
    sessionId,
    name,
    paused,
  };
  return { verdict: "found", entry, zombie };
}

function listProcesses(procRoot: string, read: (pid: number) => Lookup): Map<number, Row> | Unknown {
  const rows = new Map<number, Row>();
  const seen = new Set<number>();
  // A process that forks and exits during one round leaves a child that only the next round sees.
  for (let round = 0; round < MAX_LISTING_ROUNDS; round++) {
    const { value: pids, errno } = readPids(procRoot);
    if (errno !== undefined) return unknown("probe-failed", `listing ${procRoot} failed with ${errno}`);
    const fresh = pids.filter((pid) => !seen.has(pid));
    if (fresh.length === 0) break;
    for (const pid of fresh) {
      seen.add(pid);
      const reading = read(pid);
      if (reading.verdict === "found") rows.set(pid, reading);
      // Under hidepid=1 other users' entries are always denied. Any other failure could conceal a member.
      else if (reading.verdict === "unknown" && reading.cause !== "hidden") return reading;
    }
  }
  return rows;
}

import { hostname } from "node:os";
import { listAncestors } from "./ancestors.js";
import { assertMark, assertPid, assertSignal } from "./errors.js";
import { openLinux } from "./linux/system.js";
import { judgeLiveness, type Kill, sendSignal, unverified } from "./liveness.js";
import { openMacos } from "./macos.js";
import { judgeScope } from "./scope.js";
import type { ProcessTable, System } from "./system.js";
import { listTree } from "./tree.js";
import type { Identity, Liveness, Probe, ProbeOptions, ProcessEntry } from "./types.js";
import { openWindows } from "./windows.js";

/** Makes a probe for the system that this process runs on. Without `holdUntil`, it holds nothing open. */
export function createProbe(options: ProbeOptions = {}): Probe {
  const system = openSystem(options);
  const { table } = system;
  const scope = Object.freeze(system.scope);
  const kill: Kill = options.kill ?? ((pid, signal) => process.kill(pid, signal));

  function check(identity: Identity, read = table?.reader([identity.pid])) {
    assertPid(identity.pid);
    return judgeScope(identity, system) ?? judgeLiveness(identity, read?.(identity.pid), kill);
  }

  function identify(pid: number): ReturnType<Probe["identify"]> {
    assertPid(pid);
    const reading = table?.reader([pid])(pid);
    if (reading?.verdict === "thread") return { verdict: "gone", proof: "no-such-process" };
    const identity = reading?.verdict === "found" ? reading.entry.identity : { ...scope, pid, start: null };
    const liveness = judgeLiveness(identity, reading, kill);
    return liveness.verdict === "alive" ? { ...liveness, identity } : liveness;
  }

  /** Checks before and after, so that the facts cannot be those of a later holder of the PID. */
  function readVerified<T>(identity: Identity, facts: (table: ProcessTable, entry: ProcessEntry) => T): T | undefined {
    assertPid(identity.pid);
    if (!table || judgeScope(identity, system)) return undefined;
    const reading = table.reader([identity.pid])(identity.pid);
    const before = judgeLiveness(identity, reading, kill);
    if (reading.verdict !== "found" || before.verdict !== "alive" || !before.verified) return undefined;
    const result = facts(table, reading.entry);
    return check(identity).verdict === "alive" ? result : undefined;
  }

  /** Reads facts of many processes, then checks each identity: if it still holds, the facts are that process's. */
  function readAll<T>(
    identities: readonly Identity[],
    readerOf: (pids: number[]) => ((pid: number) => T) | undefined,
    otherwise: (liveness: Liveness, pid: number) => T,
  ): T[] {
    const pids = pidsOf(identities);
    const read = readerOf(pids);
    const facts = pids.map((pid) => read?.(pid));
    const reader = table?.reader(pids);
    return identities.map((identity, index) => {
      const liveness = check(identity, reader);
      return liveness.verdict === "alive" && liveness.verified
        ? (facts[index] as T)
        : otherwise(liveness, identity.pid);
    });
  }

  return {
    scope,
    identify,
    self() {
      const found = identify(process.pid);
      return found.verdict === "alive" ? found.identity : { ...scope, pid: process.pid, start: null };
    },
    check: (identity) => check(identity),
    checkAll(identities) {
      const read = table?.reader(pidsOf(identities));
      const checkOne = (identity: Identity) => check(identity, read);
      return table?.held?.checkAll(identities, checkOne) ?? identities.map(checkOne);
    },
    describe: (identity) => readVerified(identity, (table, entry) => table.describe(entry)),
    environment(identity) {
      const entries = readVerified(identity, (table) => table.environments([identity.pid])(identity.pid));
      return Array.isArray(entries) ? toRecord(entries) : undefined;
    },
    usage: (identities) =>
      readAll(
        identities,
        (pids) => table?.usage(pids),
        () => undefined,
      ),
    ports: (identities, address) =>
      readAll(
        identities,
        (pids) => table?.ports(pids, address),
        (liveness, pid) => {
          if (liveness.verdict === "alive") return unverified(pid);
          return liveness.verdict === "gone" ? [] : liveness;
        },
      ),
    named: (test, skip) => (table?.named(test, skip) ?? []).filter(({ zombie }) => !zombie).map(({ entry }) => entry),
    openFiles: (identity) => readVerified(identity, (table) => table.openFiles(identity.pid)),
    terminal: (identity) => readVerified(identity, (table) => table.terminal(identity.pid)),
    childPids: (identity) => table?.childPids && readVerified(identity, () => table.childPids?.(identity.pid)),
    ancestors(pid) {
      assertPid(pid);
      return table ? listAncestors(pid, table) : [];
    },
    tree(query) {
      for (const root of query.roots) assertPid(root.pid);
      if (query.session) assertPid(query.session.pid);
      if (query.mark !== undefined) assertMark(query.mark);
      const list = () => listTree(query, system, kill);
      return table?.atOneMoment?.(list) ?? list();
    },
    signal(identity, signal) {
      assertSignal(signal, system.signals);
      const liveness = check(identity);
      if (liveness.verdict !== "alive") return liveness;
      if (identity.pid === 1) return { verdict: "denied" };
      return liveness.verified ? sendSignal(kill, identity.pid, signal) : unverified(identity.pid);
    },
  };
}

function pidsOf(identities: readonly Identity[]): number[] {
  for (const { pid } of identities) assertPid(pid);
  return identities.map(({ pid }) => pid);
}

function openSystem(options: ProbeOptions): System {
  const { platform = process.platform, procRoot = "/proc" } = options;
  if (platform === "linux") return openLinux(procRoot, options.holdUntil);
  if (platform === "darwin") return openMacos(options);
  if (platform === "win32") return openWindows(options);
  return { scope: { host: hostname(), boot: null, pidNamespace: null }, hasPidNamespaces: false };
}

function toRecord(entries: string[]): Record<string, string> {
  const pairs = new Map<string, string>();
  for (const entry of entries) {
    const at = entry.indexOf("=");
    // Of two entries with one key, getenv(3) finds the first.
    if (at > 0 && !pairs.has(entry.slice(0, at))) pairs.set(entry.slice(0, at), entry.slice(at + 1));
  }
  return Object.fromEntries(pairs);
}

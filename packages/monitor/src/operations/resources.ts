import { setTimeout as sleep } from "node:timers/promises";
import { agentNamed } from "@lifesign/agents";
import type { Identity, Probe, ProcessEntry } from "@lifesign/probe";
import type { SessionRecord } from "@lifesign/store";
import { isIndependent } from "@lifesign/supervisor";
import { LIVE_AND_BEGUN } from "../core/dependencies.js";
import { detailIfReadable } from "../core/details.js";
import type { Parts } from "../core/parts.js";

/** What the whole tree of a live session uses now. */
export interface Resources {
  /** Of one core, over a fifth of a second. */
  cpuPercent: number;
  cpuMs: number;
  memoryBytes: number;
  processes: number;
  /** The TCP ports that it listens on. Null if those of some process cannot be seen. */
  ports: number[] | null;
}

const SAMPLE_MS = 200;

const isInSharedServer = (record: SessionRecord) => detailIfReadable(record, "agent")?.manyConversations === true;

/** By PID: the server counts for its oldest session, and each of its tools for the conversation that started it. */
function divideServer(probe: Probe, pid: number, children: ProcessEntry[], sharing: SessionRecord[]) {
  const shares = new Map([[pid, sharing.reduce((a, b) => (b.createdAt <= a.createdAt ? b : a))]]);
  for (const { identity } of children) {
    const env = probe.environment(identity) ?? {};
    const named = (record: SessionRecord) =>
      agentNamed(detailIfReadable(record, "agent")?.kind ?? "")?.currentConversation(env);
    const starter = sharing.find((record) => record.alias === named(record));
    if (starter) shares.set(identity.pid, starter);
  }
  return shares;
}

/**
 * The processes of each session, from one listing. A process counts for the nearest session among its ancestors.
 * Keepers and the daemon count for none.
 */
function treesOf({ probe }: Parts<"probe">, records: SessionRecord[]): Map<string, Identity[]> {
  const anchors = records.flatMap(({ id, keeper, process }) =>
    [keeper, process].flatMap((identity) => (identity ? [{ id, identity }] : [])),
  );
  const liveness = probe.checkAll(anchors.map(({ identity }) => identity));
  const roots = anchors.filter((_, index) => liveness[index]?.verdict === "alive" && liveness[index].verified);
  const tree = probe.tree({ roots: roots.map(({ identity }) => identity) });
  const members = new Map(tree.verdict === "listed" ? tree.members.map((entry) => [entry.identity.pid, entry]) : []);
  const keepers = new Set(
    roots
      .map(({ identity }) => identity)
      .filter((identity) => records.some(({ keeper }) => keeper === identity))
      .map(({ pid }) => pid),
  );
  const owners = new Map<number, string[]>();
  for (const { id, identity } of roots) owners.set(identity.pid, [...(owners.get(identity.pid) ?? []), id]);
  for (const [pid, ids] of owners) {
    const sharing = records.filter((record) => ids.includes(record.id) && isInSharedServer(record));
    if (sharing.length < 2) continue;
    const children = [...members.values()].filter(({ parentPid }) => parentPid === pid);
    for (const [claimed, { id }] of divideServer(probe, pid, children, sharing)) {
      const others = claimed === pid ? ids.filter((other) => !sharing.some(({ id }) => id === other)) : [];
      if (claimed === pid || !owners.has(claimed)) owners.set(claimed, [id, ...others]);
    }
  }

  for (const [pid, { identity }] of members)
    if (!owners.has(pid) && isIndependent(probe, identity)) owners.set(pid, []);

  const trees = new Map<string, Identity[]>();
  for (const member of members.values()) {
    let above: ProcessEntry | undefined = member;
    while (above && !owners.has(above.identity.pid)) above = members.get(above.parentPid);
    if (!above || keepers.has(member.identity.pid)) continue;
    for (const id of owners.get(above.identity.pid) ?? []) trees.set(id, [...(trees.get(id) ?? []), member.identity]);
  }
  return trees;
}

/** By session id. A session that has no process to be seen from here is left out. */
export async function measure(
  parts: Parts<"probe" | "store" | "until">,
  ids?: readonly string[],
): Promise<Record<string, Resources>> {
  const { probe, store } = parts;
  const trees = [...treesOf(parts, store.sessions.list(LIVE_AND_BEGUN))].filter(([id]) => !ids || ids.includes(id));
  const everyone = trees.flatMap(([, members]) => members);
  if (everyone.length === 0) return {};
  const sample = () => ({ usage: probe.usage(everyone), at: performance.now() });
  const before = sample();
  await sleep(SAMPLE_MS, undefined, { signal: parts.until() });
  const after = sample();
  const ports = probe.ports(everyone);

  let next = 0;
  const measured = trees.map(([id, members]): [string, Resources] => {
    const indices = members.map(() => next++).filter((index) => after.usage[index]);
    const sum = (of: (index: number) => number | undefined) =>
      indices.reduce((total, index) => total + (of(index) ?? 0), 0);
    const cpuMs = sum((index) => after.usage[index]?.cpuMs);
    const spent = cpuMs - sum((index) => (before.usage[index] ?? after.usage[index])?.cpuMs);
    const listening = indices.map((index) => ports[index]);
    return [
      id,
      {
        cpuPercent: Math.max(0, Math.round((100 * spent) / (after.at - before.at))),
        cpuMs,
        memoryBytes: sum((index) => after.usage[index]?.memoryBytes),
        processes: indices.length,
        ports: listening.every((own) => Array.isArray(own))
          ? [...new Set(listening.flat())].sort((a, b) => a - b)
          : null,
      },
    ];
  });
  return Object.fromEntries(measured.filter(([, { processes }]) => processes > 0));
}

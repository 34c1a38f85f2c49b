// Finds and stops the processes that an ended agent has left running, by the identities recorded while it lived.
import { AGENTS } from "@lifesign/agents";
import type { Identity, ProcessEntry } from "@lifesign/probe";
import type { SessionRecord } from "@lifesign/store";
import { isIndependent, type StopOptions, type StopResult } from "@lifesign/supervisor";
import { sameProcess } from "../../core/agent-binding.js";
import type { StopAnswer } from "../../core/backend.js";
import { LIVE_AND_BEGUN } from "../../core/dependencies.js";
import type { Parts } from "../../core/parts.js";
import { topmostOf } from "../../core/processes.js";
import type { Leftover } from "../../core/session.js";
import { updateIfWritable } from "../../core/update-session.js";
import { callersLineage, recordedDescendants } from "./descendants.js";
import { isMultiplexer } from "./multiplexers.js";

const MAX_COMMAND_WORDS = 50;
const MAX_WORD_CHARACTERS = 1_000;

/** The PIDs of the live sessions' processes, of the caller, and of all that those run within, such as a tmux server. */
function pidsInUse(parts: Parts<"probe" | "store">, live: Identity[]): Set<number> {
  const above = live.flatMap(({ pid }) => parts.probe.ancestors(pid)).map(({ identity }) => identity);
  return new Set([...callersLineage(parts), ...[...live, ...above].map(({ pid }) => pid)]);
}

function leftoverProcesses(parts: Parts<"probe" | "store">, record: SessionRecord): ProcessEntry[] {
  const { probe, store } = parts;
  const recorded = recordedDescendants(record);
  if (recorded.length === 0) return [];
  const answers = probe.checkAll(recorded);
  if (answers.every(({ verdict }) => verdict === "gone"))
    updateIfWritable(parts, record.id, () => ({ details: { descendants: null } }), { busyTimeoutMs: 0 });
  const alive = recorded.filter((_, index) => answers[index]?.verdict === "alive" && answers[index].verified);
  if (alive.length === 0) return [];

  // An agent that has cleared its conversation, or is still exiting, has not left its children behind.
  const live = [record, ...store.sessions.list(LIVE_AND_BEGUN)]
    .flatMap(({ process }) => process ?? [])
    .filter((identity) => probe.check(identity).verdict === "alive");
  const inUse = pidsInUse(parts, live);
  // The panes of a multiplexer that the agent started inherit its mark, and so may have been recorded.
  const hasLiveOwner = ({ pid }: Identity) =>
    probe
      .ancestors(pid)
      .some((above) => isMultiplexer(above) || live.some((owner) => sameProcess(owner, above.identity)));
  const isShared = ({ identity }: ProcessEntry) => {
    const description = probe.describe(identity);
    return description !== undefined && AGENTS.some((agent) => agent.recognise(description)?.detached);
  };
  const tree = probe.tree({
    roots: alive.filter((identity) => !hasLiveOwner(identity)),
    exclude: (entry) =>
      inUse.has(entry.identity.pid) || isIndependent(probe, entry.identity) || isMultiplexer(entry) || isShared(entry),
  });
  return tree.verdict === "listed" ? tree.members : [];
}

export function leftoversOf(parts: Parts<"probe" | "store">, record: SessionRecord): Leftover[] {
  const identities = leftoverProcesses(parts, record).sort((a, b) => a.identity.pid - b.identity.pid);
  const ports = identities.length > 0 ? parts.probe.ports(identities.map(({ identity }) => identity)) : [];
  return identities.map(({ identity, parentPid, name }, index) => {
    const command = parts.probe.describe(identity)?.command;
    return {
      pid: identity.pid,
      parentPid,
      command: command?.slice(0, MAX_COMMAND_WORDS).map((word) => word.slice(0, MAX_WORD_CHARACTERS)) ?? [name],
      ports: Array.isArray(ports[index]) ? ports[index] : null,
    };
  });
}

export async function stopLeftovers(
  parts: Parts<"probe" | "store" | "supervisor">,
  record: SessionRecord,
  options: Omit<StopOptions, "owner">,
): Promise<StopAnswer> {
  const members = leftoverProcesses(parts, record);
  const roots = topmostOf(members);
  const results = await Promise.all(
    roots.map(({ identity }) => parts.supervisor.stopProcess(identity, { ...options, spare: isMultiplexer })),
  );
  const survivors = results.flatMap((result) => (result.verdict === "survived" ? result.survivors : []));
  const unconfirmed: StopResult | undefined =
    survivors.length > 0 ? { verdict: "survived", survivors } : results.find(({ verdict }) => verdict !== "stopped");
  return unconfirmed ? { result: unconfirmed } : { result: { verdict: "stopped" }, leftoversStopped: members.length };
}

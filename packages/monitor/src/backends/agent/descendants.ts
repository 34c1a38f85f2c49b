// Records the processes that an agent starts, while it lives. Once it has gone, nothing else shows that they were its own.
import { agentNamed } from "@lifesign/agents";
import type { Identity, ProcessEntry } from "@lifesign/probe";
import type { Json, SessionRecord } from "@lifesign/store";
import { isIndependent } from "@lifesign/supervisor";
import { sameProcess } from "../../core/agent-binding.js";
import { detailIfReadable } from "../../core/details.js";
import type { BackendEvidence } from "../../core/evidence.js";
import type { Parts } from "../../core/parts.js";
import { updateIfWritable } from "../../core/update-session.js";
import { isMultiplexer } from "./multiplexers.js";

/** The oldest are kept. The others are still found for as long as they descend from one of those. */
const MAX_RECORDED = 200;

type Child = Pick<Identity, "pid" | "start">;

export function recordedDescendants(record: SessionRecord): Identity[] {
  const { process: agent } = record;
  return agent ? (detailIfReadable(record, "descendants") ?? []).map((own) => ({ ...agent, ...own })) : [];
}

/** The caller, and the shells between it and the agent that runs it as a hook or a tool. */
export function callersLineage({ probe }: Parts<"probe">): Set<number> {
  return new Set([process.pid, ...probe.ancestors(process.pid).map(({ identity }) => identity.pid)]);
}

/** Takes a fraction of a millisecond, so that the listing of all processes is made only when it will find something. */
function hasNewChild(parts: Parts<"probe">, record: SessionRecord): boolean {
  // A shared server always has children of other conversations.
  if (!record.process || detailIfReadable(record, "agent")?.detached) return false;
  const known = new Set(recordedDescendants(record).map(({ pid }) => pid));
  const unknown = parts.probe.childPids?.(record.process)?.filter((pid) => !known.has(pid)) ?? [];
  const lineage = unknown.length > 0 ? callersLineage(parts) : undefined;
  return unknown.some((pid) => !lineage?.has(pid));
}

/** The detail to store, if the agent has a process that is not recorded yet. `withOrphans` reads every process's environment. */
function findDescendants(
  parts: Parts<"probe">,
  record: SessionRecord,
  withOrphans: boolean,
  children: Identity[] = [],
): Json | undefined {
  const { probe } = parts;
  const { process: agent, alias } = record;
  const binding = detailIfReadable(record, "agent");
  if (!agent || !binding?.kind) return undefined;
  const variable = agentNamed(binding.kind)?.conversationVariable;
  const known = recordedDescendants(record);
  const tree = probe.tree({
    roots: binding.detached ? known : [agent, ...known, ...children],
    mark: withOrphans && variable && alias ? `${variable}=${alias}` : undefined,
    exclude: (entry) =>
      entry.identity.pid !== agent.pid && (isMultiplexer(entry) || isIndependent(probe, entry.identity)),
  });
  if (tree.verdict !== "listed") return undefined;
  const lineage = callersLineage(parts);
  // An older process with the mark was started by an earlier run of the conversation.
  const isOwn = ({ identity: { pid, start }, parentPid }: ProcessEntry) =>
    pid !== agent.pid && !lineage.has(pid) && parentPid !== process.pid && Number(start) >= Number(agent.start);
  const found = tree.members
    .filter(isOwn)
    .map(({ identity: { pid, start } }) => ({ pid, start: String(start) }))
    .sort((a, b) => Number(a.start) - Number(b.start))
    .slice(0, MAX_RECORDED);
  const isKnown = ({ pid, start }: (typeof found)[number]) =>
    known.some((one) => one.pid === pid && one.start === start);
  return found.every(isKnown) ? undefined : found;
}

/** Adds a live agent's new processes to what is saved with its verdict. */
export function learnDescendants(parts: Parts<"probe">, record: SessionRecord, evidence: BackendEvidence): void {
  const descendants = hasNewChild(parts, record) && findDescendants(parts, record, false);
  if (descendants) evidence.learnt = { ...evidence.learnt, details: { ...evidence.learnt?.details, descendants } };
}

/** Those of the children that the agent had a moment ago that still live, and are not recorded. */
function unrecorded({ probe }: Parts<"probe">, record: SessionRecord, children: Child[]): Identity[] {
  const { process: agent } = record;
  if (!agent || detailIfReadable(record, "agent")?.detached) return [];
  const known = recordedDescendants(record);
  const unknown = children
    .map((child) => ({ ...agent, ...child }))
    .filter((child) => !known.some((one) => sameProcess(one, child)));
  const answers = probe.checkAll(unknown);
  return unknown.filter((_, index) => answers[index]?.verdict === "alive");
}

/**
 * Records an agent's new processes now. A thorough look also finds those whose parent has exited. With `children`, it
 * goes by those, which holds even if the agent has been killed since it had them.
 */
export function recordDescendants(
  parts: Parts<"probe" | "store">,
  record: SessionRecord,
  { thorough = false, children }: { thorough?: boolean; children?: Child[] },
): SessionRecord {
  // The keeper of a job holds the whole tree of an agent that runs in it.
  if (record.kind !== "agent" || record.ending) return record;
  const roots = children && unrecorded(parts, record, children);
  if (!thorough && !(roots ? roots.length > 0 : hasNewChild(parts, record))) return record;
  const descendants = findDescendants(parts, record, thorough, roots);
  if (!descendants) return record;
  return updateIfWritable(parts, record.id, () => ({ details: { descendants } }), { busyTimeoutMs: 100 }) ?? record;
}

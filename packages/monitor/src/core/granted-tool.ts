// Codex and Gemini CLI fire no hook when a permission is granted. The process that they then start for the tool shows it.
import type { Agent } from "@lifesign/agents";
import type { Identity, Probe } from "@lifesign/probe";
import { type AgentEvent, type AgentEvidence, openRequests } from "@lifesign/reconcile";

/** The probe's start times are up to a second early. This process knows its own, which gives the error. */
export function startTimeError(probe: Probe): number {
  const told = probe.describe(probe.self())?.startedAt ?? performance.timeOrigin;
  return Math.min(Math.max(performance.timeOrigin - told, 0), 1_000);
}

/** A tool that started this soon after the request was started beside it, and not by an answer. */
const QUICKEST_ANSWER_MS = 250;

/** The event that the agent would have reported, if a child of its process has begun the tool that it asked about. */
export function grantSeen(
  probe: Probe,
  { agent, conversationId, process }: { agent: Agent; conversationId: string; process: Identity },
  evidence: AgentEvidence,
): AgentEvent | undefined {
  const [request, ...others] = agent.isToolProcess ? openRequests(evidence) : [];
  // With several requests, a new process does not say which was answered.
  if (!request || others.length > 0 || (request.question && request.question.kind !== "command")) return undefined;
  const tree = probe.tree({ roots: [process] });
  const children = tree.verdict === "listed" ? tree.members.filter(({ parentPid }) => parentPid === process.pid) : [];
  const error = startTimeError(probe);
  for (const { identity } of children) {
    const at = Math.floor((probe.describe(identity)?.startedAt ?? 0) + error);
    if (at < request.at + QUICKEST_ANSWER_MS) continue;
    if (agent.isToolProcess?.(probe.environment(identity) ?? {}, [request.childId ?? conversationId]))
      return { type: "progress", at, childId: request.childId, detail: "It has started the tool that it asked about" };
  }
  return undefined;
}

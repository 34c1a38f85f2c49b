// An agent may be a session of its own or run within a job, so both backends gather this.
import { type Agent, agentNamed, type Conversation, type Observation } from "@lifesign/agents";
import type { Liveness, Probe } from "@lifesign/probe";
import { type AgentEvidence, oneLine, openRequests, questionAsked, statusOf } from "@lifesign/reconcile";
import type { SessionRecord } from "@lifesign/store";
import { type Binding, bindingDetail, withEvent } from "./agent-binding.js";
import { detailIfReadable } from "./details.js";
import type { BackendEvidence } from "./evidence.js";
import { grantSeen } from "./granted-tool.js";

/** A conversation, and the adapter of the agent that has it. */
export interface AgentConversation {
  agent: Agent;
  conversation: Conversation;
}

export function conversationOf({ alias }: SessionRecord, binding: Binding): AgentConversation | undefined {
  const { kind, home, transcriptPath, cwd } = binding;
  const agent = kind ? agentNamed(kind) : undefined;
  if (!agent || !alias || !home) return undefined;
  return {
    agent,
    conversation: { id: alias, home, transcriptPath: transcriptPath ?? undefined, cwd: cwd ?? undefined },
  };
}

const TITLE_CHARACTERS = 100;

function observe(record: SessionRecord, binding: Binding, { agent, conversation }: AgentConversation): Observation {
  const { withoutHooks, process } = binding;
  const seen = agent.observe(conversation, process?.pid ?? null, { withoutHooks });
  // A conversation that was resumed has the entries of earlier processes, which say nothing of this one.
  const isStale = withoutHooks && seen.status && seen.status.at < (record.startedAt ?? 0);
  return isStale ? { ...seen, status: undefined } : seen;
}

/** What the session's agent, if it has one, says of itself. Its files are read only if its own `process` is alive. */
export function agentEvidence(probe: Probe, record: SessionRecord, process: Liveness | undefined): BackendEvidence {
  const binding = detailIfReadable(record, "agent");
  if (!binding) return {};
  const found = process?.verdict === "alive" ? conversationOf(record, binding) : undefined;
  const { status: observed, title, ...seen } = found ? observe(record, binding, found) : ({} as Observation);
  const agent: AgentEvidence = Object.assign(seen, { status: statusOf(binding.history), process, observed });
  const evidence: BackendEvidence = {
    binding,
    agent,
    title: title && oneLine(title, TITLE_CHARACTERS),
    client: found && binding.client && probe.check(binding.client),
  };
  const asker = found &&
    binding.process && { ...found, conversationId: found.conversation.id, process: binding.process };
  const grant = asker && grantSeen(probe, asker, agent);
  if (grant) {
    // It is stored, or the question would come back between the end of the tool and the hook that reports that.
    const history = withEvent(binding.history, grant);
    evidence.learnt = { details: bindingDetail({ ...binding, history }) };
    agent.status = statusOf(history);
  }
  if (found || openRequests(agent).length > 0) evidence.question = questionAsked(agent);
  return evidence;
}

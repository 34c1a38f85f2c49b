// An agent may be a session of its own or run within a job, so both backends gather this.
import { type Agent, agentNamed, type Conversation } from "@lifesign/agents";
import type { Liveness } from "@lifesign/probe";
import { statusOf } from "@lifesign/reconcile";
import type { SessionRecord } from "@lifesign/store";
import type { Binding } from "./agent-binding.js";
import { detailIfReadable } from "./details.js";
import type { BackendEvidence } from "./evidence.js";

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

/** What the session's agent, if it has one, says of itself. Its files are read only if its own `process` is alive. */
export function agentEvidence(record: SessionRecord, process: Liveness | undefined): BackendEvidence {
  const binding = detailIfReadable(record, "agent");
  if (!binding) return {};
  const found = process?.verdict === "alive" ? conversationOf(record, binding) : undefined;
  const seen = found?.agent.observe(found.conversation, binding.process?.pid ?? null);
  return {
    binding,
    agent: { status: statusOf(binding.history), process, observed: seen?.status, lastWriteAt: seen?.lastWriteAt },
  };
}

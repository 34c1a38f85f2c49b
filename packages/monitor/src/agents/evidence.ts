import { type Agent, agentNamed, type Conversation } from "@lifesign/agents";
import type { Liveness } from "@lifesign/probe";
import { type AgentEvidence, statusOf } from "@lifesign/reconcile";
import type { SessionRecord } from "@lifesign/store";
import type { Binding } from "./binding.js";

export function conversationOf(
  { alias }: SessionRecord,
  binding: Binding,
): { agent: Agent; conversation: Conversation } | undefined {
  const { kind, home, transcriptPath, cwd } = binding;
  const agent = kind ? agentNamed(kind) : undefined;
  if (!agent || !alias || !home) return undefined;
  return {
    agent,
    conversation: { id: alias, home, transcriptPath: transcriptPath ?? undefined, cwd: cwd ?? undefined },
  };
}

/** `process` is the agent's own. Only the files of one that lives are worth reading. */
export function agentEvidence(record: SessionRecord, binding: Binding, process: Liveness | undefined): AgentEvidence {
  const found = process?.verdict === "alive" ? conversationOf(record, binding) : undefined;
  const seen = found?.agent.observe(found.conversation, binding.process?.pid ?? null);
  return { status: statusOf(binding.history), process, observed: seen?.status, lastWriteAt: seen?.lastWriteAt };
}

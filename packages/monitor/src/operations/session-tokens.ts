import { AGENTS } from "@lifesign/agents";
import type { SessionRecord } from "@lifesign/store";
import type { AgentConversation } from "../core/agent-evidence.js";
import { conversationsOf } from "../core/conversations.js";
import { detailIfReadable } from "../core/details.js";
import type { Parts } from "../core/parts.js";
import type { Session } from "../core/session.js";
import { NO_TOKEN_USAGE, type TokenUsage } from "../core/token-usage.js";

/** Searching a job's output for a conversation is slow, so it is done only for an agent's program, and once it has ended. */
function mayHaveConversation(record: SessionRecord): boolean {
  if (detailIfReadable(record, "agent") || detailIfReadable(record, "printedConversations")) return true;
  return record.ending !== null && AGENTS.some((agent) => agent.recognise({ name: "", command: record.command }));
}

/** By session id. The code that counts tokens is loaded only if one of the sessions had a conversation. */
export async function tokenUsageOf(
  parts: Parts<"home" | "readOnly" | "store" | "backends">,
  records: readonly SessionRecord[],
): Promise<Record<string, TokenUsage>> {
  const wanted: [id: string, AgentConversation][] = [];
  for (const record of records.filter(mayHaveConversation))
    for (const found of await conversationsOf(parts, record)) wanted.push([record.id, found]);
  return wanted.length > 0 ? (await import("./token-usage.js")).countTokens(parts, wanted) : {};
}

export async function withTokenUsage<Given extends Pick<Session, "id">>(
  parts: Parts<"home" | "readOnly" | "store" | "backends">,
  sessions: readonly Given[],
): Promise<(Given & TokenUsage)[]> {
  const records = sessions.flatMap(({ id }) => parts.store.sessions.get(id) ?? []);
  const usage = await tokenUsageOf(parts, records);
  return sessions.map((session) => ({ ...session, ...(usage[session.id] ?? NO_TOKEN_USAGE) }));
}

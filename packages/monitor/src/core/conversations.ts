// Finds the agent's conversation that an ended session had, so that it can be resumed.
import { AGENTS, type Agent, agentNamed } from "@lifesign/agents";
import { type Log, LogError } from "@lifesign/logs";
import type { SessionRecord } from "@lifesign/store";
import { SupervisorError } from "@lifesign/supervisor";
import { type AgentConversation, conversationOf } from "./agent-evidence.js";
import { detailIfReadable, type PrintedConversation } from "./details.js";
import type { Gathered } from "./evidence.js";
import type { Parts } from "./parts.js";
import { updateIfWritable } from "./update-session.js";

/** The lines that could name a conversation, from the end of a log. */
const SCAN = { grep: /session|thread/i, tail: 500, finished: () => true };

/** The last conversation id in a log, once for each agent that prints its ids in that form. */
export async function lastConversationIds(log: Log): Promise<{ agent: Agent; id: string }[]> {
  let last: { agent: Agent; id: string }[] = [];
  for await (const batch of log.lines(SCAN)) {
    for (const item of batch) {
      if (item.type !== "line") continue;
      const found = AGENTS.flatMap((agent) =>
        [agent.findConversationId(item.text) ?? []].flat().map((id) => ({ agent, id })),
      );
      if (found.length > 0) last = found;
    }
  }
  return last;
}

async function printedBy(parts: Parts<"store" | "backends">, record: SessionRecord): Promise<PrintedConversation[]> {
  const remembered = detailIfReadable(record, "printedConversations");
  if (remembered) return remembered;
  const search = parts.backends.of(record).findConversations?.(record);
  if (!search) return [];
  const printedConversations = await search.catch((error: unknown) => {
    if (error instanceof LogError || error instanceof SupervisorError) return [];
    throw error;
  });
  // The log of an ended job does not change, so it is searched once.
  updateIfWritable(parts, record.id, () => ({ details: { printedConversations } }), { busyTimeoutMs: 0 });
  return printedConversations;
}

/** The conversations that an ended session may have had last: by its hooks, or else by its output. */
export async function conversationsOf(
  parts: Parts<"store" | "backends">,
  record: SessionRecord,
): Promise<AgentConversation[]> {
  const binding = detailIfReadable(record, "agent");
  const hooked = binding && conversationOf(record, binding);
  if (hooked) return [hooked];
  return (await printedBy(parts, record)).flatMap(({ kind, id, home }) => {
    const agent = agentNamed(kind);
    return agent ? [{ agent, conversation: { id, home, cwd: record.cwd ?? undefined } }] : [];
  });
}

/** The conversation that can be continued: one that the agent's own store still has. */
export async function resumable(
  parts: Parts<"store" | "backends">,
  record: SessionRecord,
): Promise<AgentConversation | undefined> {
  for (const candidate of await conversationsOf(parts, record)) {
    if ((await candidate.agent.hasConversation(candidate.conversation)).verdict === "present") return candidate;
  }
  return undefined;
}

/** The later session that resumed this one's conversation, if any has. */
export function successorOf(
  { store }: Parts<"store">,
  record: SessionRecord,
  conversationId: string,
): SessionRecord | undefined {
  const [latest] = store.sessions.list({ alias: conversationId, limit: 1 });
  return latest && latest.id !== record.id && latest.createdAt >= record.createdAt ? latest : undefined;
}

/** The command that continues a session whose program is no agent, but runs one and resumes it itself. */
export async function wrapperResumeCommand(
  parts: Parts<"store" | "backends">,
  record: SessionRecord,
): Promise<string[] | undefined> {
  const backend = parts.backends.of(record);
  return backend.resumeCommand?.(record, await printedBy(parts, record));
}

/** The command behind `env`, with the variables that a fresh shell needs to find the store, and without those in `unset`. */
export function standaloneResumeCommand({ agent, conversation }: AgentConversation, unset: string[] = []): string[] {
  const needed = Object.entries(agent.resumeEnvironment(conversation, {})).map(([name, value]) => `${name}=${value}`);
  const changes = [...unset.flatMap((name) => ["-u", name]), ...needed];
  return [...(changes.length > 0 ? ["env", ...changes] : []), ...agent.resumeCommand(conversation.id)];
}

/** The resume command to offer for a session that was killed or lost, or that lives on in a server with no terminal. */
export async function offeredResume(
  parts: Parts<"store" | "backends">,
  record: SessionRecord,
  { client }: Pick<Gathered, "client"> = {},
): Promise<string[] | null> {
  const unattended = client?.verdict === "gone" && !record.ending ? await resumable(parts, record) : undefined;
  if (unattended) return unattended.agent.resumeCommand(unattended.conversation.id);
  const outcome = record.ending?.outcome;
  if (!outcome) return null;
  if (outcome !== "killed" && outcome !== "lost" && !parts.backends.of(record).mayHaveBeenKilled?.(record)) return null;
  const wrapper = await wrapperResumeCommand(parts, record);
  if (wrapper) return wrapper;
  const found = await resumable(parts, record);
  if (!found || successorOf(parts, record, found.conversation.id)) return null;
  return standaloneResumeCommand(found);
}

/** True only if an exact check of the agent's store, which exists and can be read, does not find the conversation. */
export async function wasDeletedByAgent(record: SessionRecord): Promise<boolean> {
  const binding = detailIfReadable(record, "conversationSeen") && detailIfReadable(record, "agent");
  const found = binding && conversationOf(record, binding);
  return Boolean(found && (await found.agent.hasConversation(found.conversation)).verdict === "absent");
}

/** An agent without hooks reports no end, so it is `lost` even if its user quit it. This is true unless something speaks against that. */
export function mayHaveQuit(record: SessionRecord): boolean {
  const binding = detailIfReadable(record, "agent");
  if (!binding?.withoutHooks || !binding.process || record.keeper || record.ending?.outcome !== "lost") return false;
  if (/^(working|waiting) /.test(detailIfReadable(record, "lastActivity") ?? "")) return false;
  const found = conversationOf(record, binding);
  return !found?.agent.leftUnclosed?.(found.conversation, binding.process.pid);
}

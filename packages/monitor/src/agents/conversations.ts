import { AGENTS, type Agent, agentNamed, type Conversation } from "@lifesign/agents";
import { LogError, openPlainLog } from "@lifesign/logs";
import type { SessionRecord } from "@lifesign/store";
import { SupervisorError } from "@lifesign/supervisor";
import { amend } from "../amend.js";
import type { Context } from "../context.js";
import { detail } from "../details.js";
import { isUnwritable } from "../errors.js";
import { markedSessionId, mayHaveBeenKilled, solveAgain } from "../sources/resume.js";
import { watchOf } from "../sources/watch.js";
import { conversationOf } from "./evidence.js";

export interface Known {
  agent: Agent;
  conversation: Conversation;
}

type Printed = { kind: string; id: string; home: string }[];

/** Not an agent with an adapter: the command that ran one, and that resumes it itself. */
const SOLVE = "solve";

/** Lines that could name a conversation, from the end of the log. */
const SCAN = { grep: /session|thread/i, tail: 500 };

/** The last conversation id in a job's output. Some agents print theirs alike, so it may be any of several's. */
async function scanOutput({ supervisor, env: ownEnv }: Context, record: SessionRecord): Promise<Printed> {
  const { id } = record;
  const file = watchOf(record)?.log;
  let last: { agent: Agent; id: string }[] = [];
  try {
    for await (const batch of (file ? openPlainLog(file) : supervisor.log(id)).lines({
      ...SCAN,
      finished: () => true,
    })) {
      for (const item of batch) {
        if (item.type !== "line") continue;
        const found = AGENTS.flatMap((agent) =>
          [agent.findConversationId(item.text) ?? []].flat().map((id) => ({ agent, id })),
        );
        if (found.length > 0) last = found;
      }
    }
    const marked = await markedSessionId(record);
    if (marked && solveAgain(record.command, marked)) return [{ kind: SOLVE, id: marked, home: "" }];
    if (marked && last.length === 0 && marked.length <= 128) last = AGENTS.map((agent) => ({ agent, id: marked }));
    const env = last.length > 0 && !file ? supervisor.environment(id) : ownEnv;
    return last.map(({ agent, id }) => ({ kind: agent.kind, id, home: agent.home(env) }));
  } catch (error) {
    if (error instanceof LogError || error instanceof SupervisorError) return [];
    throw error;
  }
}

async function printedBy(context: Context, record: SessionRecord): Promise<Printed> {
  const remembered = detail(record, "printedConversations");
  if (remembered || !(record.keeper || watchOf(record)?.log)) return remembered ?? [];
  const printedConversations = await scanOutput(context, record);
  try {
    // The log of an ended job does not change, so it is searched once.
    amend(context, record.id, () => ({ details: { printedConversations } }), { busyTimeoutMs: 0 });
  } catch (error) {
    if (!isUnwritable(error)) throw error;
  }
  return printedConversations;
}

/** The conversations that an ended session may have had last: by its hooks, or else by its output. */
export async function conversationsOf(context: Context, record: SessionRecord): Promise<Known[]> {
  const binding = detail(record, "agent");
  const hooked = binding && conversationOf(record, binding);
  if (hooked) return [hooked];
  return (await printedBy(context, record)).flatMap(({ kind, id, home }) => {
    const agent = agentNamed(kind);
    return agent ? [{ agent, conversation: { id, home, cwd: record.cwd ?? undefined } }] : [];
  });
}

/** The conversation that can be continued: one that the agent's own store still has. */
export async function resumable(context: Context, record: SessionRecord): Promise<Known | undefined> {
  for (const known of await conversationsOf(context, record)) {
    if ((await known.agent.hasConversation(known.conversation)).verdict === "present") return known;
  }
  return undefined;
}

/** The session that took this one's conversation up again, if any has. */
export function successorOf(
  { store }: Context,
  record: SessionRecord,
  conversationId: string,
): SessionRecord | undefined {
  const [latest] = store.sessions.list({ alias: conversationId, limit: 1 });
  return latest && latest.id !== record.id && latest.createdAt >= record.createdAt ? latest : undefined;
}

export async function solveResume(context: Context, record: SessionRecord): Promise<string[] | undefined> {
  const id = watchOf(record) && (await printedBy(context, record)).find(({ kind }) => kind === SOLVE)?.id;
  return id ? solveAgain(record.command, id) : undefined;
}

/** What to offer for a session that was killed or lost. */
export async function offeredResume(context: Context, record: SessionRecord): Promise<string[] | null> {
  const outcome = record.ending?.outcome;
  if (outcome !== "killed" && outcome !== "lost" && !mayHaveBeenKilled(record)) return null;
  const again = await solveResume(context, record);
  if (again) return again;
  const known = await resumable(context, record);
  if (!known || successorOf(context, record, known.conversation.id)) return null;
  return known.agent.resumeCommand(known.conversation.id);
}

/** True only if an exact check of the agent's store, which exists and can be read, does not find the conversation. */
export async function wasDeletedByAgent(record: SessionRecord): Promise<boolean> {
  const binding =
    record.kind === "agent" && record.ending && detail(record, "conversationSeen")
      ? detail(record, "agent")
      : undefined;
  const known = binding && conversationOf(record, binding);
  return known !== undefined && (await known.agent.hasConversation(known.conversation)).verdict === "absent";
}

import { AGENTS } from "@lifesign/agents";
import type { SessionRecord } from "@lifesign/store";
import { sameProcess } from "../../core/agent-binding.js";
import { currentSessions } from "../../core/assess.js";
import { detailIfReadable } from "../../core/details.js";
import type { AssessParts } from "../../core/parts.js";

/**
 * The live agent session that this process runs within, if exactly one can be shown to be it.
 * `conversationId` is the one that the agent has named, where its environment does not.
 */
export function callingAgent(
  parts: AssessParts,
  env: Record<string, string | undefined>,
  conversationId?: string,
): SessionRecord | undefined {
  const sessions = currentSessions(parts);
  const job = sessions.get(env.LIFESIGN_JOB ?? "");
  const agents = [...sessions.list({ kind: "agent", live: true }), ...(job && !job.ending ? [job] : [])];
  if (agents.length === 0) return undefined;
  const bound = agents.map((record) => ({ record, process: detailIfReadable(record, "agent")?.process }));
  const named = conversationId ? [conversationId] : AGENTS.map((agent) => agent.currentConversation(env));

  for (const { identity } of parts.probe.ancestors(process.pid)) {
    const hosted = bound.filter(({ process }) => sameProcess(process, identity)).map(({ record }) => record);
    if (hosted.length === 0) continue;
    // A process that hosts several conversations tells them apart only through the environment.
    const [newest] = hosted;
    const single =
      (hosted.length === 1 && !conversationId) || (newest && !detailIfReadable(newest, "agent")?.manyConversations);
    return hosted.find(({ alias }) => alias !== null && named.includes(alias)) ?? (single ? newest : undefined);
  }
  return undefined;
}

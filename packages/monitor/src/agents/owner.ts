import { AGENTS } from "@lifesign/agents";
import type { SessionRecord } from "@lifesign/store";
import type { Context } from "../context.js";
import { detail } from "../details.js";
import { sameProcess } from "./binding.js";
import { drainSpool } from "./spool.js";

/** The live agent session that this process runs within, if exactly one can be shown to be it. */
export function callingAgent(context: Context, env: Record<string, string | undefined>): SessionRecord | undefined {
  drainSpool(context);
  const { sessions } = context.store;
  const job = sessions.get(env.LIFESIGN_JOB ?? "");
  const agents = [...sessions.list({ kind: "agent", live: true }), ...(job && !job.ending ? [job] : [])];
  if (agents.length === 0) return undefined;
  const bound = agents.map((record) => ({ record, process: detail(record, "agent")?.process }));
  const named = AGENTS.map((agent) => agent.currentConversation(env));

  for (const { identity } of context.probe.ancestors(process.pid)) {
    const hosted = bound.filter(({ process }) => sameProcess(process, identity)).map(({ record }) => record);
    if (hosted.length === 0) continue;
    // A process that hosts several conversations tells them apart only through the environment.
    const [newest] = hosted;
    const single = hosted.length === 1 || (newest && !detail(newest, "agent")?.manyConversations);
    return hosted.find(({ alias }) => alias !== null && named.includes(alias)) ?? (single ? newest : undefined);
  }
  return undefined;
}

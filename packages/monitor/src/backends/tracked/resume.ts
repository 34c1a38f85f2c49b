import { AGENTS } from "@lifesign/agents";
import { openPlainLog } from "@lifesign/logs";
import type { SessionRecord } from "@lifesign/store";
import { lastConversationIds } from "../../core/conversations.js";
import type { PrintedConversation } from "../../core/details.js";
import type { Parts } from "../../core/parts.js";
import { trackingOf } from "./tracking.js";

const MAX_ID_LENGTH = 128;

/** Footers and Docker give a death by signal n as the code 128+n, so such a session may have been killed. */
export function mayHaveBeenKilled(record: SessionRecord): boolean {
  const { outcome, exitCode } = record.ending ?? {};
  return (
    outcome === "failed" && trackingOf(record) !== undefined && exitCode != null && exitCode > 128 && exitCode <= 192
  );
}

/** The conversation that a tracked log names last, in an agent's own form or after `Session ID:`. */
export async function conversationsInFile({ env }: Parts<"env">, path: string): Promise<PrintedConversation[]> {
  let found = await lastConversationIds(openPlainLog(path));
  const marked = (await import("@lifesign/sources")).readLastSessionId(path);
  if (marked && found.length === 0 && marked.length <= MAX_ID_LENGTH)
    found = AGENTS.map((agent) => ({ agent, id: marked }));
  return found.map(({ agent, id }) => ({ kind: agent.kind, id, home: agent.home(env) }));
}

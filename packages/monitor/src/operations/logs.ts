import type { Log } from "@lifesign/logs";
import { openConversation } from "../backends/agent/open-conversation.js";
import type { LogOptions } from "../core/backend.js";
import type { Parts, ResolveParts } from "../core/parts.js";
import { findRef } from "../core/resolve.js";

/** A session's log. Following it ends when no more can come, even if its keeper was killed. */
export async function logOf(parts: ResolveParts, ref: string, options: LogOptions = {}): Promise<Log> {
  const record = await findRef(parts, ref, "read");
  return parts.backends.of(record).log(record, options);
}

/** The same or, if the options ask for it, the conversation of the agent in that session. */
export async function openLogOf(parts: ResolveParts & Parts<"until">, ref: string, options: LogOptions): Promise<Log> {
  return options.conversation ? openConversation(parts, await findRef(parts, ref, "read")) : logOf(parts, ref, options);
}

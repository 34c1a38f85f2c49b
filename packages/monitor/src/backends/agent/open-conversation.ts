import type { Log } from "@lifesign/logs";
import type { SessionRecord } from "@lifesign/store";
import { conversationOf } from "../../core/agent-evidence.js";
import { assessOne } from "../../core/assess.js";
import { detail } from "../../core/details.js";
import { MonitorError } from "../../core/errors.js";
import { followedLog } from "../../core/followed-log.js";
import { noLogError } from "../../core/outside-process.js";
import type { AssessParts, Parts } from "../../core/parts.js";
import { waitForEnd } from "../../core/wait.js";
import { conversationLog } from "./conversation-log.js";

/** A session's conversation as a log. No transcript says that it is closed, so following waits for the session's end. */
export function openConversation(parts: AssessParts & Parts<"until">, record: SessionRecord): Log {
  const binding = detail(record, "agent");
  const found = binding && conversationOf(record, binding);
  const { transcript } = found?.agent ?? {};
  const path = found && transcript?.path(found.conversation);
  if (!binding?.kind) throw noLogError(record);
  if (!transcript || !path)
    throw new MonitorError("NOT_APPLICABLE", `No transcript is known for the conversation of session ${record.id}.`);
  const untilEnded = async (signal: AbortSignal) => waitForEnd(parts, await assessOne(parts, record.id), { signal });
  return followedLog(parts, conversationLog(path, transcript.messagesOf), ({ follow }, signal) =>
    follow && !record.ending ? untilEnded(signal) : undefined,
  );
}

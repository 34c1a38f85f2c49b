import { join } from "node:path";
import { type Fields, fieldsOf, parseLine, readHeadOrTail } from "../json-lines.js";
import { epochMs } from "../payload.js";
import { type EntryStatus, observeTranscript } from "../transcript.js";
import type { Conversation, Observation } from "../types.js";

/** "shell" is idle with a command running in the background. */
const STATUSES = new Map<unknown, "working" | "waiting" | "done">([
  ["busy", "working"],
  ["waiting", "waiting"],
  ["idle", "done"],
  ["shell", "done"],
]);

function statusFile({ id, home }: Conversation, pid: number | null): Observation["status"] {
  const file = parseLine(readHeadOrTail(join(home, "sessions", `${pid}.json`), "head")?.text ?? "");
  // A dialog such as /config was opened by the user, and asks nothing of them.
  if (file.sessionId !== id || file.waitingFor === "dialog open") return undefined;
  const type = STATUSES.get(file.status);
  const at = epochMs(file.statusUpdatedAt);
  return type && at ? { type, at, source: "status file" } : undefined;
}

function statusOfEntry({ type, message, isSidechain, isMeta }: Fields, turnIsOver: boolean): EntryStatus {
  if (type === "assistant" && !isSidechain) return "unclear";
  if (type !== "user" || isSidechain || isMeta) return undefined;
  const { content } = fieldsOf(message);
  const text = Array.isArray(content) ? fieldsOf(content.at(-1)).text : content;
  if (typeof text !== "string") return "unclear";
  if (/^\[Request interrupted by user[^\]]*\]$/.test(text)) return "interrupted";
  // Esc before the first word of an answer leaves no marker, only the prompt. Slash commands leave tags.
  return turnIsOver && !text.startsWith("<") ? "interrupted" : "unclear";
}

/** The status file says whether a turn is on, and the transcript how the last one ended. */
export function observeClaude(conversation: Conversation, pid: number | null): Observation {
  const own = statusFile(conversation, pid);
  const turnIsOver = own?.type === "done";
  const seen = observeTranscript(conversation.transcriptPath, (entry) => statusOfEntry(entry, turnIsOver));
  if (!own) return seen;
  if (seen.status && turnIsOver)
    return { ...seen, status: { ...own, type: "interrupted", at: Math.max(own.at, seen.status.at) } };
  return seen.status && seen.status.at > own.at ? seen : { ...seen, status: own };
}

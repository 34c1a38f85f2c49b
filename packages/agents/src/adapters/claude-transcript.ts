// Reads the entries of Claude Code's transcript.
import { type Fields, fieldsOf } from "../json-lines.js";
import { asText, describeCall, questionOf, textOfContent } from "../question.js";
import { type EntryStatus, said } from "../transcript.js";
import type { Message, Question } from "../types.js";

const INTERRUPTED = /^\[Request interrupted by user[^\]]*\]$/;
/** Slash commands and shell commands that the user runs leave tags, and start no turn. */
const LOCAL_COMMAND = /^<(command-name|local-command-|bash-)/;
const INJECTED = /^\s*<(task-notification|teammate-message|system-reminder|channel|local-command-)/;

function blocksOf({ message }: Fields): Fields[] {
  const { content } = fieldsOf(message);
  return Array.isArray(content) ? content.map(fieldsOf) : [{ type: "text", text: content }];
}

/** Whether the entry is part of a turn of the main conversation. */
export function isTurnEntry(entry: Fields): boolean {
  const { type, isSidechain, isMeta, isCompactSummary } = entry;
  if ((type !== "user" && type !== "assistant") || isSidechain || isMeta || isCompactSummary) return false;
  return type === "assistant" || !LOCAL_COMMAND.test(asText(blocksOf(entry).at(-1)?.text) ?? "");
}

export function statusOfEntry(entry: Fields, turnIsOver: boolean): EntryStatus {
  if (!isTurnEntry(entry)) return undefined;
  if (entry.type === "assistant") return entry.isApiErrorMessage && turnIsOver ? "done" : "unclear";
  const text = blocksOf(entry).at(-1)?.text;
  if (typeof text !== "string") return "unclear";
  if (INTERRUPTED.test(text)) return "interrupted";
  // Esc before the first word of an answer leaves no marker, only the prompt.
  return turnIsOver && !text.startsWith("<") ? "interrupted" : "unclear";
}

export function messagesOf(entry: Fields): Message[] {
  if (!isTurnEntry(entry)) return [];
  if (entry.type === "user") {
    const typed = blocksOf(entry).filter(({ text }) => !INJECTED.test(asText(text) ?? ""));
    return said("user", textOfContent(typed));
  }
  return blocksOf(entry).flatMap(({ type, text, name, input }) =>
    type === "tool_use"
      ? said("tool", describeCall(name, input))
      : said(entry.isApiErrorMessage ? "error" : "agent", asText(text)),
  );
}

/** The call that waits for permission. With several that have not started, the transcript does not say which asks. */
export function openRequest(entries: Fields[]): Question | undefined {
  const open = new Map<unknown, Fields>();
  for (const entry of entries) {
    if (entry.type === "call-started") open.delete(entry.toolUseId);
    if (!isTurnEntry(entry)) continue;
    for (const block of blocksOf(entry)) {
      if (block.type === "tool_use") open.set(block.id, block);
      else if (block.type === "tool_result") open.delete(block.tool_use_id);
      else if (entry.type === "user") open.clear();
    }
  }
  const [call] = open.values();
  // A subagent's request is in a transcript of its own.
  if (!call || open.size > 1 || call.name === "Agent" || call.name === "Task") return undefined;
  return questionOf(asText(call.name), call.input);
}

/** The name that the user gave the conversation, or else the one that the model did. */
export function titleIn(entries: Fields[]): string | undefined {
  const last = (wanted: string) => entries.findLast(({ type }) => type === wanted);
  return asText(last("custom-title")?.customTitle) ?? asText(last("ai-title")?.aiTitle);
}

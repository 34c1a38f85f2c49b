// Reads Codex's transcript, which it calls a rollout.
import { join } from "node:path";
import { tryParseJson } from "@lifesign/internal/parse-json";
import { type Fields, fieldsOf, parseLine, readHeadOrTail } from "../json-lines.js";
import { asText, describeCall, textOfContent } from "../question.js";
import { type EntryStatus, observeTranscript, readTail, said } from "../transcript.js";
import type { Conversation, Message, Observation } from "../types.js";

const STARTS = ["task_started", "turn_started"];
const ENDS = ["task_complete", "turn_complete"];
const CALLS = ["function_call", "custom_tool_call", "local_shell_call"];

const payloadOf = (entry: Fields, type: string) => (entry.type === type ? fieldsOf(entry.payload) : {});
const eventOf = (entry: Fields) => String(payloadOf(entry, "event_msg").type);

/** The provider's answer is JSON inside the message. */
function errorText(error: unknown): string | undefined {
  const message = asText(fieldsOf(error).message);
  return asText(fieldsOf(parseLine(message ?? "").error).message) ?? message;
}

export function messagesOf(entry: Fields): Message[] {
  const { type, name, arguments: args, input, action } = payloadOf(entry, "response_item");
  if (CALLS.includes(String(type)))
    return said("tool", describeCall(name, typeof args === "string" ? tryParseJson(args) : (input ?? action)));
  // The events have what a person saw. The items for the model also have injected context.
  const event = payloadOf(entry, "event_msg");
  const item = event.type === "item_completed" ? fieldsOf(event.item) : {};
  if (item.type === "UserMessage" || event.type === "user_message")
    return said("user", textOfContent(item.content ?? event.message));
  if (item.type === "AgentMessage" || event.type === "agent_message")
    return said("agent", textOfContent(item.content ?? event.message));
  return ENDS.includes(String(event.type)) ? said("error", errorText(event.error)) : [];
}

/** `/compact` is recorded as a turn, but nobody gave a prompt and nothing was answered. */
function withoutCompactions(entries: Fields[]): Fields[] {
  const start = entries.findLastIndex((entry) => STARTS.includes(eventOf(entry)));
  const turn = start < 0 ? [] : entries.slice(start);
  const { root_turn_id, turn_attribution } = payloadOf(turn[0] ?? {}, "event_msg");
  // While it is under way, the only sign is that nothing is named as its cause.
  const compacts = (root_turn_id && !turn_attribution) || turn.some(({ type }) => type === "compacted");
  const onlyCompacts = compacts && turn.flatMap(messagesOf).length === 0;
  return onlyCompacts ? withoutCompactions(entries.slice(0, start)) : entries;
}

/** A call without a result may be running or waiting for permission. The transcript does not say which. */
function hasOpenCall(turn: Fields[]): boolean {
  const open = new Set<unknown>();
  for (const { type, call_id } of turn.map((entry) => payloadOf(entry, "response_item")))
    open[CALLS.includes(String(type)) ? "add" : "delete"](call_id);
  return open.size > 0;
}

function statusOf(entry: Fields, all: Fields[]): EntryStatus {
  const event = eventOf(entry);
  if (event === "turn_aborted") return "interrupted";
  if (ENDS.includes(event)) return "done";
  if (!STARTS.includes(event)) return undefined;
  return hasOpenCall(all.slice(all.indexOf(entry))) ? "unclear" : "working";
}

function titleOf({ id, home }: Conversation): string | undefined {
  const lines = readHeadOrTail(join(home, "session_index.jsonl"), "tail")?.text.split("\n") ?? [];
  const entry = parseLine(lines.findLast((line) => line.includes(`"${id}"`)) ?? "");
  return entry.id === id ? asText(entry.thread_name) : undefined;
}

export function observeCodex(conversation: Conversation): Observation {
  const tail = readTail(conversation.transcriptPath);
  const turns = tail && { ...tail, entries: withoutCompactions(tail.entries) };
  const title = titleOf(conversation);
  return { ...observeTranscript(turns, { statusOf, messagesOf }), ...(title && { title }) };
}

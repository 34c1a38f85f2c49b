// Reads the files that Copilot CLI keeps for a conversation.
import { dirname, join } from "node:path";
import { asId } from "../conversation-id.js";
import { type Fields, fieldsOf, readHeadOrTail } from "../json-lines.js";
import { asText, describeCall, questionOf } from "../question.js";
import { type EntryStatus, observeTranscript, readTail, said } from "../transcript.js";
import type { Conversation, Message, Observation, Question } from "../types.js";

export const transcriptOf = ({ id, home }: Conversation) => asId(id) && join(home, "session-state", id, "events.jsonl");

const requestsIn = ({ data }: Fields): Fields[] => [fieldsOf(data).toolRequests ?? []].flat().map(fieldsOf);

/** Several tools can ask at once, and an answer to one leaves the others waiting. */
function openRequests(entries: Fields[]): Fields[] {
  const open = new Map<unknown, Fields>();
  for (const { type, data } of entries) {
    if (type === "permission.requested") open.set(fieldsOf(data).requestId, fieldsOf(fieldsOf(data).permissionRequest));
    if (type === "permission.completed") open.delete(fieldsOf(data).requestId);
    if (type === "session.resume" || type === "abort") open.clear();
  }
  return [...open.values()];
}

/** Only what the hooks do not report. */
function statusBesideHooks({ type, agentId }: Fields, entries: Fields[]): EntryStatus {
  if (type === "permission.requested") return "unclear";
  if (type === "permission.completed") return openRequests(entries).length > 0 ? "unclear" : "working";
  if (agentId) return undefined;
  if (type === "abort") return "interrupted";
  if (type === "session.error") return "done";
  return type === "user.message" || type === "assistant.turn_start" ? "unclear" : undefined;
}

function statusWithoutHooks(entry: Fields, entries: Fields[]): EntryStatus {
  const { type, agentId } = entry;
  if (String(type).startsWith("permission.") && openRequests(entries).length > 0) return "waiting";
  if (type === "session.resume") return "idle";
  // A tool may be one that asks the user a question.
  if (type === "assistant.message" && !agentId) return requestsIn(entry).length > 0 ? "unclear" : "done";
  return statusBesideHooks(entry, entries);
}

export function messagesOf(entry: Fields): Message[] {
  const { content, message } = fieldsOf(entry.data);
  if (entry.agentId) return [];
  if (entry.type === "user.message") return said("user", asText(content));
  if (entry.type === "session.error") return said("error", asText(message));
  if (entry.type !== "assistant.message") return [];
  const calls = requestsIn(entry).flatMap((call) => said("tool", describeCall(call.name, call.arguments)));
  return [...said("agent", asText(content)), ...calls];
}

function questionIn([request, ...others]: Fields[]): Question | undefined {
  if (!request || others.length > 0) return undefined;
  const { kind, toolName, fullCommandText: command, fileName, path = fileName, url } = request;
  return questionOf(asText(toolName ?? kind), { command, path, url });
}

/** The file is YAML. A name that needs more than plain quotes is passed over. */
function titleBeside(transcript: string): string | undefined {
  const workspace = readHeadOrTail(join(dirname(transcript), "workspace.yaml"), "head")?.text ?? "";
  return /^name: (["']?)([^|>].*)\1$/m.exec(workspace)?.[2];
}

export function observeCopilot(conversation: Conversation, withoutHooks: boolean): Observation {
  const path = transcriptOf(conversation);
  const tail = readTail(path);
  if (!path || !tail) return {};
  const seen = observeTranscript(tail, { messagesOf, statusOf: withoutHooks ? statusWithoutHooks : statusBesideHooks });
  return { ...seen, question: questionIn(openRequests(tail.entries)), title: titleBeside(path) };
}

import { type Fields, parseLine, readHeadOrTail } from "./json-lines.js";
import { epochMs } from "./payload.js";
import type { Message, Observation } from "./types.js";

/** The status that a transcript entry shows. "unclear" ends the search without one, and undefined skips the entry. */
export type EntryStatus = NonNullable<Observation["status"]>["type"] | "unclear" | undefined;

/** The last entries of a transcript, oldest first. `whole` says that there are no earlier ones. */
export interface Tail {
  entries: Fields[];
  writtenAt: number;
  whole: boolean;
}

/** How an agent's transcript entries are read. */
export interface EntryReader {
  statusOf(entry: Fields, all: Fields[]): EntryStatus;
  messagesOf(entry: Fields): Message[];
}

export function readTail(path: string | undefined): Tail | undefined {
  const tail = readHeadOrTail(path, "tail");
  return tail && { entries: tail.text.split("\n").map(parseLine), writtenAt: tail.writtenAt, whole: tail.whole };
}

function lastMessageIn(entries: Fields[], messagesOf: EntryReader["messagesOf"]): Observation {
  for (const entry of entries.toReversed()) {
    const answer = messagesOf(entry).findLast(({ from }) => from === "agent");
    const at = epochMs(entry.timestamp);
    if (answer && at) return { lastMessage: { text: answer.text, at } };
  }
  return {};
}

/** Reads a JSON-lines transcript backwards, as far as the newest entry that shows a status. */
export function observeTranscript(tail: Tail | undefined, { statusOf, messagesOf }: EntryReader): Observation {
  if (!tail) return {};
  const { entries, writtenAt } = tail;
  const seen: Observation = { lastWriteAt: writtenAt, ...lastMessageIn(entries, messagesOf) };
  for (const entry of entries.toReversed()) {
    const type = statusOf(entry, entries);
    if (!type) continue;
    const at = epochMs(entry.timestamp);
    if (type === "unclear" || at === undefined) break;
    const failure = type === "done" ? messagesOf(entry).find(({ from }) => from === "error")?.text : undefined;
    return { ...seen, status: { type, at, source: "transcript" }, ...(failure && { failure }) };
  }
  return seen;
}

/** A message, unless it has no text. */
export const said = (from: Message["from"], text: string | undefined, id?: string): Message[] =>
  text ? [{ from, text, id }] : [];

import { type Fields, parseLine, readHeadOrTail } from "./json-lines.js";
import { epochMs } from "./payload.js";
import type { Observation } from "./types.js";

/** The status that a transcript entry shows. "unclear" ends the search without one, and undefined skips the entry. */
export type EntryStatus = NonNullable<Observation["status"]>["type"] | "unclear" | undefined;

/** Reads a JSON-lines transcript backwards, as far as the newest entry that shows a status. */
export function observeTranscript(
  path: string | undefined,
  statusOfEntry: (entry: Fields, all: Fields[]) => EntryStatus,
): Observation {
  const tail = readHeadOrTail(path, "tail");
  if (!tail) return {};
  const lastWriteAt = tail.writtenAt;
  const entries = tail.text.split("\n").map(parseLine);
  for (const entry of entries.toReversed()) {
    const type = statusOfEntry(entry, entries);
    if (!type) continue;
    const at = epochMs(entry.timestamp);
    if (type === "unclear" || at === undefined) break;
    return { status: { type, at, source: "transcript" }, lastWriteAt };
  }
  return { lastWriteAt };
}

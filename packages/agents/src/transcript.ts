import { type Fields, parseLine, readEnd } from "./json-lines.js";
import { epochMs } from "./payload.js";
import type { Observation } from "./types.js";

/** What one entry means: a status, "unclear" if it hides all earlier entries, or undefined if it is beside the point. */
export type Meaning = NonNullable<Observation["status"]>["type"] | "unclear" | undefined;

/** Reads a JSON-lines transcript backwards, as far as the newest entry that means something. */
export function observeTranscript(
  path: string | undefined,
  meaningOf: (entry: Fields, all: Fields[]) => Meaning,
): Observation {
  const tail = readEnd(path, "tail");
  if (!tail) return {};
  const lastWriteAt = tail.writtenAt;
  const entries = tail.text.split("\n").map(parseLine);
  for (const entry of entries.toReversed()) {
    const type = meaningOf(entry, entries);
    if (!type) continue;
    const at = epochMs(entry.timestamp);
    if (type === "unclear" || at === undefined) break;
    return { status: { type, at, source: "transcript" }, lastWriteAt };
  }
  return { lastWriteAt };
}

import { type Fields, parseLine, readEnd } from "./json-lines.js";
import { epochMs } from "./payload.js";
import type { Observation } from "./types.js";

/** What one entry means: a status, "unclear" if it hides all earlier entries, or undefined if it is beside the point. */
export type Meaning = NonNullable<Observation["status"]>["type"] | "unclear" | undefined;

/** Reads a JSON-lines transcript backwards, as far as the newest entry that means something. */
export function observeTranscript(path: string | undefined, meaningOf: (entry: Fields) => Meaning): Observation {
  const tail = readEnd(path, "tail");
  if (!tail) return {};
  const lastWriteAt = tail.writtenAt;
  for (const line of tail.text.split("\n").reverse()) {
    const entry = parseLine(line);
    const type = meaningOf(entry);
    if (!type) continue;
    const at = epochMs(entry.timestamp);
    if (type === "unclear" || at === undefined) break;
    return { status: { type, at, source: "transcript" }, lastWriteAt };
  }
  return { lastWriteAt };
}

// When a session completes, hive-mind deletes its entry and appends the result to a file of events, which it never trims.
import { dirname, join } from "node:path";
import { lenient } from "@lifesign/internal/lenient";
import * as z from "zod/mini";
import { readTail, withFile } from "../../files.js";
import { exitCodeOf, parseJson, timeOf } from "../../json.js";
import type { Unknown } from "../../program.js";

export interface Completion {
  word: string | undefined;
  exitCode: number | null;
  at: number;
}

const TAIL_BYTES = 16 * 2 ** 20;

const eventSchema = z.object({
  type: z.string(),
  sessionName: z.string(),
  ts: z.optional(z.unknown()),
  status: lenient(z.string()),
  exitCode: z.optional(z.unknown()),
});

/** By session name: the result of each session that has completed and has not been tracked again since. */
export function readCompletions(store: string): Map<string, Completion> | Unknown {
  const path = join(dirname(store), "sessions-events.jsonl");
  const text = withFile(path, (file, { size }) => readTail(file, size, TAIL_BYTES));
  const completions = new Map<string, Completion>();
  if (typeof text !== "string") return text.missing ? completions : text;
  for (const line of text.split("\n")) {
    const { type, sessionName = "", ts, status, exitCode } = parseJson(line, eventSchema) ?? {};
    const name = sessionName.trim();
    if (type === "track") completions.delete(name);
    if (type === "complete")
      completions.set(name, { word: status, exitCode: exitCodeOf(exitCode), at: timeOf(ts) ?? 0 });
  }
  return completions;
}

import { basename } from "node:path";
import type { SessionRecord } from "@lifesign/store";
import { watchOf } from "./watch.js";

const SOLVE = /^solve(\.mjs)?$/;
/** A line of plain or single-quoted words, which a shell would only split. */
const SIMPLE_LINE = /^(?: *(?:[\w@%+=:,./-]+|'[^']*')(?= |$))+ *$/;

/** Footers and Docker give a death by signal n as the code 128+n, so such a session may have been killed. */
export function mayHaveBeenKilled(record: SessionRecord): boolean {
  const { outcome, exitCode } = record.ending ?? {};
  return outcome === "failed" && watchOf(record) !== undefined && exitCode != null && exitCode > 128 && exitCode <= 192;
}

/** The id after the last `Session ID:` in a tracked session's own log. */
export async function markedSessionId(record: SessionRecord): Promise<string | undefined> {
  const log = watchOf(record)?.log;
  return log ? (await import("@lifesign/sources")).readLastSessionId(log) : undefined;
}

function wordsOf(command: string[]): string[] {
  const [, flag, line = ""] = command;
  if (command.length !== 3 || flag !== "-c" || !SIMPLE_LINE.test(line)) return command;
  return (line.match(/'[^']*'|[^ ]+/g) ?? []).map((word) => word.replace(/^'|'$/g, ""));
}

/** hive-mind's `solve` continues by running again with `--resume`. Undefined for any other command. */
export function solveAgain(command: string[] | null, sessionId: string): string[] | undefined {
  const words = wordsOf(command ?? []);
  const [program = "", script = ""] = words.map((word) => basename(word));
  if (!SOLVE.test(/^(node|bun)$/.test(program) ? script : program)) return undefined;
  const isFlag = (word: string | undefined) => word === "--resume" || word === "-r";
  const kept = words.filter((word, at) => !isFlag(word) && !isFlag(words[at - 1]) && !word.startsWith("--resume="));
  return [...kept, "--resume", sessionId];
}

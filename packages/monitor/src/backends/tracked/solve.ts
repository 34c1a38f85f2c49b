// hive-mind's `solve` is no agent. It runs one, and resumes that itself when it is run again with `--resume`.
import { basename } from "node:path";
import type { SessionRecord } from "@lifesign/store";
import type { PrintedConversation } from "../../core/details.js";

/** The kind under which its session id is stored. */
const SOLVE_KIND = "solve";
const SOLVE = /^solve(\.mjs)?$/;
/** A line of plain or single-quoted words, which a shell would only split. */
const SIMPLE_LINE = /^(?: *(?:[\w@%+=:,./-]+|'[^']*')(?= |$))+ *$/;

function wordsOf(command: string[]): string[] {
  const [, flag, line = ""] = command;
  if (command.length !== 3 || flag !== "-c" || !SIMPLE_LINE.test(line)) return command;
  return (line.match(/'[^']*'|[^ ]+/g) ?? []).map((word) => word.replace(/^'|'$/g, ""));
}

export function runsSolve({ command }: SessionRecord): boolean {
  const [program = "", script = ""] = wordsOf(command ?? []).map((word) => basename(word));
  return SOLVE.test(/^(node|bun)$/.test(program) ? script : program);
}

/** Only the id that `solve` itself printed. Its agent's own command would continue without the work that `solve` does around it. */
export async function solveConversations(log: string): Promise<PrintedConversation[]> {
  const id = (await import("@lifesign/sources")).readLastSessionId(log);
  return id ? [{ kind: SOLVE_KIND, id, home: "" }] : [];
}

/** Its command line, with the printed id in place of any earlier `--resume`. */
export function solveResumeCommand({ command }: SessionRecord, printed: PrintedConversation[]): string[] | undefined {
  const id = printed.find(({ kind }) => kind === SOLVE_KIND)?.id;
  if (!id) return undefined;
  const words = wordsOf(command ?? []);
  const isFlag = (word: string | undefined) => word === "--resume" || word === "-r";
  const kept = words.filter((word, at) => !isFlag(word) && !isFlag(words[at - 1]) && !word.startsWith("--resume="));
  return [...kept, "--resume", id];
}

import { basename } from "node:path";
import { AGENTS } from "@lifesign/agents";
import { openPlainLog } from "@lifesign/logs";
import type { SessionRecord } from "@lifesign/store";
import { lastConversationIds } from "../../core/conversations.js";
import type { PrintedConversation } from "../../core/details.js";
import type { Parts } from "../../core/parts.js";
import { trackingOf } from "./tracking.js";

/** The kind under which the session id of `solve` is stored. It is no agent, but runs one and resumes it itself. */
const SOLVE_KIND = "solve";
const MAX_ID_LENGTH = 128;
const SOLVE = /^solve(\.mjs)?$/;
/** A line of plain or single-quoted words, which a shell would only split. */
const SIMPLE_LINE = /^(?: *(?:[\w@%+=:,./-]+|'[^']*')(?= |$))+ *$/;

/** Footers and Docker give a death by signal n as the code 128+n, so such a session may have been killed. */
export function mayHaveBeenKilled(record: SessionRecord): boolean {
  const { outcome, exitCode } = record.ending ?? {};
  return (
    outcome === "failed" && trackingOf(record) !== undefined && exitCode != null && exitCode > 128 && exitCode <= 192
  );
}

function wordsOf(command: string[]): string[] {
  const [, flag, line = ""] = command;
  if (command.length !== 3 || flag !== "-c" || !SIMPLE_LINE.test(line)) return command;
  return (line.match(/'[^']*'|[^ ]+/g) ?? []).map((word) => word.replace(/^'|'$/g, ""));
}

/** hive-mind's `solve` continues by running again with `--resume`. Undefined for any other command. */
function solveAgain(command: string[] | null, sessionId: string): string[] | undefined {
  const words = wordsOf(command ?? []);
  const [program = "", script = ""] = words.map((word) => basename(word));
  if (!SOLVE.test(/^(node|bun)$/.test(program) ? script : program)) return undefined;
  const isFlag = (word: string | undefined) => word === "--resume" || word === "-r";
  const kept = words.filter((word, at) => !isFlag(word) && !isFlag(words[at - 1]) && !word.startsWith("--resume="));
  return [...kept, "--resume", sessionId];
}

export function solveResumeCommand({ command }: SessionRecord, printed: PrintedConversation[]): string[] | undefined {
  const id = printed.find(({ kind }) => kind === SOLVE_KIND)?.id;
  return id ? solveAgain(command, id) : undefined;
}

/** The conversation that a tracked log names last, in an agent's own form or after `Session ID:`. */
export async function conversationsInFile(
  { env }: Parts<"env">,
  { command }: SessionRecord,
  path: string,
): Promise<PrintedConversation[]> {
  let found = await lastConversationIds(openPlainLog(path));
  const marked = (await import("@lifesign/sources")).readLastSessionId(path);
  if (marked && solveAgain(command, marked)) return [{ kind: SOLVE_KIND, id: marked, home: "" }];
  if (marked && found.length === 0 && marked.length <= MAX_ID_LENGTH)
    found = AGENTS.map((agent) => ({ agent, id: marked }));
  return found.map(({ agent, id }) => ({ kind: agent.kind, id, home: agent.home(env) }));
}

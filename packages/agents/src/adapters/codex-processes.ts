// Codex keeps its conversations in a shared server, and each terminal runs a client of it.

import { basename, join, resolve } from "node:path";
import { withSlashes } from "@lifesign/internal/slashes";
import { namesIn } from "../folders.js";
import { fieldsOf, parseLine, readHeadOrTail } from "../json-lines.js";
import { asText } from "../question.js";
import type { Conversation, Processes, RunningAgent, VisibleProcess } from "../types.js";

const ROLLOUT = /\/sessions\/\d+\/\d+\/\d+\/rollout-[^/]*-([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})\.jsonl$/;
/** The first line of a rollout holds the agent's whole instructions. */
const FIRST_LINE_BYTES = 256 * 1024;
const NOT_A_CLIENT = ["app-server", "exec", "e", "mcp", "mcp-server", "login", "logout", "sandbox", "review"];
/** A client creates its first conversation within this long, which allows for a dialog at start-up. */
const START_UP_MS = 60_000;
/** Clients that start this close together may create their conversations in either order. */
const TOO_CLOSE_MS = 3_000;

/** The npm launcher is a Node process with the real program as its child. */
const nativeProcesses = (processes: Processes) => processes.ofAgent().filter(({ name }) => name.startsWith("codex"));

/** The process that has a conversation keeps its rollout open. */
export function findRunningCodex(_home: string, processes: Processes): RunningAgent[] {
  return nativeProcesses(processes).flatMap(({ pid, openFiles }) =>
    [...new Set(openFiles())].flatMap((transcriptPath) => {
      const conversationId = ROLLOUT.exec(withSlashes(transcriptPath))?.[1];
      const head = conversationId && readHeadOrTail(transcriptPath, "head", FIRST_LINE_BYTES)?.text;
      const { id, cwd, source } = fieldsOf(parseLine(head?.split("\n", 1)[0] ?? "").payload);
      const isSubagent = "subagent" in fieldsOf(source);
      return conversationId && id === conversationId && !isSubagent
        ? { pid, conversationId, transcriptPath, cwd: asText(cwd) }
        : [];
    }),
  );
}

/** A conversation's id is a version 7 UUID, which begins with the time of its creation. */
const createdAt = (id: string) => Number.parseInt(id.replace("-", "").slice(0, 12), 16);

function folderOf({ command, cwd }: VisibleProcess): string | null {
  const flag = command?.findIndex((word) => word === "-C" || word === "--cd") ?? -1;
  return cwd && flag > 0 ? resolve(cwd, command?.[flag + 1] ?? "") : cwd;
}

/** The client that created the conversation as it started: no other was created between the two. */
function creatorOf({ id, home }: Conversation, clients: VisibleProcess[]): VisibleProcess | undefined {
  const created = createdAt(id);
  const startOf = (client: VisibleProcess | undefined) => client?.startedAt ?? 0;
  const [latest, rival] = clients.filter((one) => startOf(one) <= created).sort((a, b) => startOf(b) - startOf(a));
  const started = startOf(latest);
  if (created - started > START_UP_MS || started - startOf(rival) < TOO_CLOSE_MS) return undefined;
  const others = namesIn(join(home, "thread-writer-locks")).map((name) => createdAt(basename(name, ".lock")));
  return others.some((other) => other >= started && other < created) ? undefined : latest;
}

/** Codex does not say which client shows which conversation, so this answers only where there is one candidate. */
export function findCodexClient(conversation: Conversation, processes: Processes, typing: boolean): number | undefined {
  const clients = nativeProcesses(processes).filter(
    ({ command }) => !command?.some((word) => NOT_A_CLIENT.includes(word)),
  );
  const named = clients.filter(({ command }) => command?.includes(conversation.id));
  if (named.length > 0) return named.length === 1 ? named[0]?.pid : undefined;
  const inFolder = clients.filter((client) => folderOf(client) === conversation.cwd);
  if (typing && inFolder.length === 1) return inFolder[0]?.pid;
  const fresh = inFolder.filter(({ command }) => !command?.includes("resume"));
  return creatorOf(conversation, fresh)?.pid;
}

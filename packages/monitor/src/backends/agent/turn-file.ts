// While an agent works, its turn file lets the native hook recorder spool its tool calls without starting Node. The
// file says which process that is, which events and fields to record, and what this hook has worked out about the agent.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Agent } from "@lifesign/agents";
import { unlessSystemError } from "@lifesign/internal/system-error";
import { writeAtomically } from "@lifesign/internal/write-file";
import type { Identity } from "@lifesign/probe";
import type { SessionRecord } from "@lifesign/store";
import { sameProcess } from "../../core/agent-binding.js";
import { LIVE_AND_BEGUN } from "../../core/dependencies.js";
import { detailIfReadable } from "../../core/details.js";
import type { Parts } from "../../core/parts.js";
import type { CallOrigin } from "./recorded-call.js";
import type { AgentReport } from "./report.js";

const FORMAT_VERSION = 1;

/** The hook that has just run. */
export interface HookCaller {
  /** The agent that the hook's command names. */
  agent: Agent;
  process: Identity;
  /** How many processes stand between that process and its hook. */
  depth: number;
}

const folderOf = ({ home }: Parts<"home">) => join(home, "hooks", "turns");
const pathOf = (parts: Parts<"home">, { agent, process }: HookCaller) =>
  join(folderOf(parts), `${agent.kind}-${process.pid}`);

/** As the history has it. A tool call then changes nothing that anyone is to be told of. */
export function isStoredAsWorking(record: SessionRecord): boolean {
  return !record.ending && (detailIfReadable(record, "lastActivity")?.startsWith("working") ?? false);
}

function workingConversations({ store }: Parts<"store">, process: Identity): string[] {
  const isOwn = (record: SessionRecord) => sameProcess(detailIfReadable(record, "agent")?.process, process);
  const working = store.sessions.list(LIVE_AND_BEGUN).filter((record) => isStoredAsWorking(record) && isOwn(record));
  return working.flatMap(({ alias }) => alias ?? []);
}

/** Leaves out what differs from call to call, and the arguments, which may hold a prompt. */
function originOf({ reporter, command, job }: AgentReport): CallOrigin {
  const pane = reporter.client ? null : reporter.pane;
  return {
    reporter: { ...reporter, transcriptPath: null, cwd: null, client: undefined, pane },
    command: command?.slice(0, 1) ?? null,
    job,
  };
}

function turnText(caller: HookCaller, conversations: string[], report: AgentReport): string | undefined {
  const { agent, process, depth } = caller;
  if (!agent.toolCalls) return undefined;
  const { fields, eventField = "", events, asking } = agent.toolCalls;
  const lines = [
    FORMAT_VERSION,
    process.boot,
    process.pidNamespace,
    process.start,
    depth,
    fields.join(" "),
    eventField,
    events.join(" "),
    asking?.field,
    asking?.tools.join(" "),
    conversations.join(" "),
    JSON.stringify(originOf(report)),
  ];
  return `${lines.join("\n")}\n`;
}

/** An agent that is killed in a turn leaves its file behind. */
function removeAbandoned(parts: Parts<"home" | "probe">): void {
  for (const name of readdirSync(folderOf(parts))) {
    const pid = Number(/-([1-9]\d{0,8})$/.exec(name)?.[1]);
    if (pid && parts.probe.identify(pid).verdict === "gone") rmSync(join(folderOf(parts), name), { force: true });
  }
}

/** Sends the agent's next hooks to the full hook. */
export function removeTurnFile(parts: Parts<"home">, caller: HookCaller): void {
  unlessSystemError(() => rmSync(pathOf(parts, caller), { force: true }));
}

/** Writes or removes the file, by what the agent does after this report. Without it hooks are only slower. */
export function updateTurnFile(
  parts: Parts<"home" | "probe" | "store">,
  caller: HookCaller,
  report: AgentReport,
  record: SessionRecord,
): void {
  const { manyConversations } = report.reporter;
  const conversations = manyConversations ? workingConversations(parts, caller.process) : [];
  const works = manyConversations ? conversations.length > 0 : isStoredAsWorking(record);
  const text = works && turnText(caller, conversations, report);
  const path = pathOf(parts, caller);
  if (!text) removeTurnFile(parts, caller);
  else if (text !== unlessSystemError(() => readFileSync(path, "utf8"))) {
    unlessSystemError(() => {
      writeAtomically(path, text, { flush: false });
      removeAbandoned(parts);
    });
  }
}

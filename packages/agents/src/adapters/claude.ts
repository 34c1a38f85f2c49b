import { dirname, join } from "node:path";
import { lenient } from "@lifesign/internal/lenient";
import * as z from "zod/mini";
import { asId, checkedId } from "../conversation-id.js";
import { configurableFolder, without } from "../folders.js";
import { fieldsOf, parseLine } from "../json-lines.js";
import {
  asksFor,
  asPid,
  commonFields,
  commonToolCalls,
  type EventFields,
  eventOf,
  readPayload,
  text,
} from "../payload.js";
import { argumentsOf, ONE_CONVERSATION } from "../programs.js";
import { questionOf } from "../question.js";
import { withSetup } from "../setup/index.js";
import { searchStore } from "../store-search.js";
import type { Agent } from "../types.js";
import { findRunningClaude, leftStatusFile, observeClaude, transcriptOf } from "./claude-status.js";
import { messagesOf } from "./claude-transcript.js";
import { claudeUsage } from "./claude-usage.js";

const title = "Claude Code";
const folder = configurableFolder("CLAUDE_CONFIG_DIR", ".claude");

const Payload = z.lazy(() =>
  z.object({
    ...commonFields,
    prompt_id: text,
    agent_id: text,
    error: text,
    message: text,
    background_tasks: lenient(z.array(z.unknown())),
  }),
);

const ASKS_THE_USER = ["AskUserQuestion", "ExitPlanMode"];
const WAIT_NOTICES = ["permission_prompt", "elicitation_dialog", "elicitation_url_dialog"];
const INJECTED = /^\s*<(task-notification|teammate-message|system-reminder|channel)[\s>]/;
const SESSION_VARIABLES = [
  "CLAUDECODE",
  "CLAUDE_PID",
  "CLAUDE_CODE_CHILD_SESSION",
  "CLAUDE_CODE_SESSION_ID",
  "CLAUDE_CODE_ENTRYPOINT",
];

/** A subagent in the background reports back by itself, and the turn then goes on. A server in the background does not. */
function turnEnd({ background_tasks: tasks, last_assistant_message: message }: z.output<typeof Payload>): EventFields {
  const awaitsSubagent = tasks?.map(fieldsOf).some(({ type, status }) => type === "subagent" && status === "running");
  return { type: awaitsSubagent ? "progress" : "done", outstanding: tasks?.length, message };
}

const EVENTS = new Map<string, (hook: z.output<typeof Payload>) => EventFields>([
  ["SessionStart", ({ source }) => ({ type: source === "compact" ? "alive" : "start" })],
  ["UserPromptSubmit", ({ prompt }) => ({ type: "prompt", prompt: INJECTED.test(prompt ?? "") ? undefined : prompt })],
  [
    "PreToolUse",
    (hook) =>
      ASKS_THE_USER.includes(hook.tool_name ?? "") ? asksFor(hook) : { type: "tool-start", detail: hook.tool_name },
  ],
  ["PermissionRequest", asksFor],
  ["PostToolUse", () => ({ type: "progress" })],
  ["PostToolUseFailure", () => ({ type: "progress" })],
  ["Elicitation", ({ message }) => ({ type: "waiting", question: questionOf(undefined, { question: message }) })],
  ["ElicitationResult", () => ({ type: "progress" })],
  [
    "Notification",
    (hook) => (WAIT_NOTICES.includes(hook.notification_type ?? "") ? { type: "waiting", reminder: true } : undefined),
  ],
  ["SubagentStart", () => ({ type: "child-start" })],
  ["SubagentStop", () => ({ type: "child-end" })],
  ["Stop", turnEnd],
  ["StopFailure", (hook) => ({ type: "failed", detail: hook.error, message: hook.last_assistant_message })],
  ["SessionEnd", ({ reason }) => ({ type: "end", detail: reason })],
]);

export const claude: Agent = {
  kind: "claude",
  title,
  home: folder.locate,
  parseHook(payload, { env }) {
    const hook = readPayload(title, Payload, payload);
    const { session_id: conversationId, prompt_id: turnId, agent_id: childId, cwd, transcript_path } = hook;
    const common = { conversationId, turnId, childId, cwd, transcriptPath: transcript_path };
    return eventOf({ ...common, pid: asPid(env.CLAUDE_PID) }, EVENTS.get(hook.hook_event_name)?.(hook));
  },
  toolCalls: commonToolCalls(
    ["PreToolUse", "PostToolUse", "PostToolUseFailure"],
    ["prompt_id", "agent_id"],
    ASKS_THE_USER,
  ),
  recognise: (process) =>
    argumentsOf(process, /^claude(\.exe)?$/, /\/claude-code\/cli\.js$/) ||
    /\/claude\/versions\/[\d.]+$/.test(process.command?.[0] ?? "")
      ? ONE_CONVERSATION
      : undefined,
  observe: observeClaude,
  findRunning: findRunningClaude,
  leftUnclosed: leftStatusFile,
  transcript: { path: transcriptOf, messagesOf },
  hasConversation: ({ id, home, transcriptPath: hint }) =>
    searchStore({ root: join(home, "projects"), levels: [/./], matches: (name) => name === `${id}.jsonl`, hint }),
  findConversationId(line) {
    const { type, subtype, session_id } = line.includes('"session_id"') ? parseLine(line) : {};
    return type === "result" || (type === "system" && subtype === "init") ? asId(session_id) : undefined;
  },
  resumeCommand: (id) => ["claude", "--resume", checkedId(id)],
  resumeEnvironment: ({ home }, env) => folder.pointAt(home, without(env, SESSION_VARIABLES)),
  currentConversation: (env) => asId(env.CLAUDE_CODE_SESSION_ID),
  conversationVariable: "CLAUDE_CODE_SESSION_ID",
  usage: claudeUsage,
  ...withSetup({
    kind: "claude",
    folder: folder.locate,
    file: "settings.json",
    format: { events: [...EVENTS.keys()], handler: (command) => ({ type: "command", command, timeout: 5 }) },
    switchedOff: (settings) => settings.disableAllHooks === true && '"disableAllHooks" is set',
    mcp: {
      // This file is beside the usual folder, and inside any other.
      file: (home, env) => join(env.CLAUDE_CONFIG_DIR ? home : dirname(home), ".claude.json"),
      server: (command, args) => ({ type: "stdio", command, args }),
    },
    notes: ["Claude Code runs hooks in an interactive session only once you have trusted its folder."],
  }),
};

import { join } from "node:path";
import { lenient } from "@lifesign/internal/lenient";
import * as z from "zod/mini";
import { asId, checkedId } from "../conversation-id.js";
import { configurableFolder, without } from "../folders.js";
import { parseLine } from "../json-lines.js";
import { asPid, commonFields, type EventFields, eventOf, readPayload, text } from "../payload.js";
import { argumentsOf, ONE_CONVERSATION } from "../programs.js";
import { withSetup } from "../setup/index.js";
import { searchStore } from "../store-search.js";
import type { Agent } from "../types.js";
import { observeClaude } from "./claude-status.js";

const title = "Claude Code";
const folder = configurableFolder("CLAUDE_CONFIG_DIR", ".claude");

const Payload = z.lazy(() =>
  z.object({
    ...commonFields,
    prompt_id: text,
    agent_id: text,
    error: text,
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

const EVENTS = new Map<string, (hook: z.output<typeof Payload>) => EventFields>([
  ["SessionStart", ({ source }) => ({ type: source === "compact" ? "alive" : "start" })],
  ["UserPromptSubmit", ({ prompt }) => ({ type: "prompt", prompt: INJECTED.test(prompt ?? "") ? undefined : prompt })],
  [
    "PreToolUse",
    ({ tool_name }) => ({
      type: ASKS_THE_USER.includes(tool_name ?? "") ? "waiting" : "tool-start",
      detail: tool_name,
    }),
  ],
  ["PermissionRequest", ({ tool_name }) => ({ type: "waiting", detail: tool_name })],
  ["PostToolUse", () => ({ type: "progress" })],
  ["PostToolUseFailure", () => ({ type: "progress" })],
  ["Elicitation", () => ({ type: "waiting" })],
  ["ElicitationResult", () => ({ type: "progress" })],
  [
    "Notification",
    (hook) => (WAIT_NOTICES.includes(hook.notification_type ?? "") ? { type: "waiting", reminder: true } : undefined),
  ],
  ["SubagentStart", () => ({ type: "child-start" })],
  ["SubagentStop", () => ({ type: "child-end" })],
  ["Stop", (hook) => ({ type: "done", outstanding: hook.background_tasks?.length })],
  ["StopFailure", ({ error }) => ({ type: "failed", detail: error })],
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
  recognise: (process) =>
    argumentsOf(process, /^claude(\.exe)?$/, /\/claude-code\/cli\.js$/) ||
    /\/claude\/versions\/[\d.]+$/.test(process.command?.[0] ?? "")
      ? ONE_CONVERSATION
      : undefined,
  observe: observeClaude,
  hasConversation: ({ id, home, transcriptPath: hint }) =>
    searchStore({ root: join(home, "projects"), levels: [/./], matches: (name) => name === `${id}.jsonl`, hint }),
  findConversationId(line) {
    const { type, subtype, session_id } = line.includes('"session_id"') ? parseLine(line) : {};
    return type === "result" || (type === "system" && subtype === "init") ? asId(session_id) : undefined;
  },
  resumeCommand: (id) => ["claude", "--resume", checkedId(id)],
  resumeEnvironment: ({ home }, env) => folder.pointAt(home, without(env, SESSION_VARIABLES)),
  currentConversation: (env) => asId(env.CLAUDE_CODE_SESSION_ID),
  ...withSetup({
    kind: "claude",
    folder: folder.locate,
    file: "settings.json",
    format: { events: [...EVENTS.keys()], handler: (command) => ({ type: "command", command, timeout: 5 }) },
    switchedOff: (settings) => settings.disableAllHooks === true && '"disableAllHooks" is set',
    notes: ["Claude Code runs hooks in an interactive session only once you have trusted its folder."],
  }),
};

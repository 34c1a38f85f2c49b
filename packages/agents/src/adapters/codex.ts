import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { asId, checkedId } from "../conversation-id.js";
import { configurableFolder, without } from "../folders.js";
import { parseLine } from "../json-lines.js";
import { asksFor, commonFields, commonToolCalls, type EventFields, eventOf, readPayload, text } from "../payload.js";
import { argumentsOf, ONE_CONVERSATION } from "../programs.js";
import { withSetup } from "../setup/index.js";
import { searchStore } from "../store-search.js";
import type { Agent } from "../types.js";
import { hasUnapprovedHooks, hooksAreOff } from "./codex-config.js";
import { findCodexClient, findRunningCodex } from "./codex-processes.js";
import { messagesOf, observeCodex } from "./codex-transcript.js";
import { codexUsage } from "./codex-usage.js";

const title = "Codex";
const folder = configurableFolder("CODEX_HOME", ".codex");

const Payload = z.lazy(() => z.object({ ...commonFields, turn_id: text, agent_id: text }));

const ASKS_THE_USER = "request_user_input";

const EVENTS = new Map<string, (hook: z.output<typeof Payload>) => EventFields>([
  ["SessionStart", ({ source }) => ({ type: source === "compact" ? "alive" : "start" })],
  ["UserPromptSubmit", ({ prompt }) => ({ type: "prompt", prompt })],
  [
    "PreToolUse",
    (hook) => (hook.tool_name === ASKS_THE_USER ? asksFor(hook) : { type: "tool-start", detail: hook.tool_name }),
  ],
  ["PermissionRequest", asksFor],
  ["PostToolUse", () => ({ type: "progress" })],
  ["SubagentStart", () => ({ type: "child-start" })],
  ["SubagentStop", () => ({ type: "child-end" })],
  ["Stop", (hook) => ({ type: "done", message: hook.last_assistant_message })],
  ["Interrupt", () => ({ type: "interrupted" })],
  ["SessionEnd", () => ({ type: "end" })],
]);

export const codex: Agent = {
  kind: "codex",
  title,
  home: folder.locate,
  parseHook(payload) {
    const hook = readPayload(title, Payload, payload);
    const { session_id: conversationId, turn_id: turnId, agent_id: childId, cwd, transcript_path } = hook;
    const common = { conversationId, turnId, childId, cwd, transcriptPath: childId ? undefined : transcript_path };
    return eventOf(common, EVENTS.get(hook.hook_event_name)?.(hook));
  },
  toolCalls: commonToolCalls(["PreToolUse", "PostToolUse"], ["turn_id", "agent_id"], [ASKS_THE_USER]),
  recognise(process) {
    const args = argumentsOf(process, /^codex(-(x86_64|aarch64)[\w-]*)?$/, /\/codex\/bin\/codex\.js$/);
    return args && (args.includes("app-server") ? { manyConversations: true, detached: true } : ONE_CONVERSATION);
  },
  observe: observeCodex,
  findRunning: findRunningCodex,
  findClient: findCodexClient,
  isToolProcess: (env, ids) => ids.includes(env.CODEX_THREAD_ID ?? ""),
  transcript: { path: ({ transcriptPath }) => transcriptPath, messagesOf },
  async hasConversation({ id, home, transcriptPath: hint }) {
    const matches = (name: string) => name.startsWith("rollout-") && name.includes(`-${id}.jsonl`);
    const levels = [/^\d+$/, /^\d+$/, /^\d+$/];
    const current = await searchStore({ root: join(home, "sessions"), levels, matches, hint });
    const archive = join(home, "archived_sessions");
    if (current.verdict !== "absent" || !existsSync(archive)) return current;
    return searchStore({ root: archive, levels, matches });
  },
  findConversationId(line) {
    const { type, thread_id } = line.includes('"thread.started"') ? parseLine(line) : {};
    return asId(type === "thread.started" ? thread_id : /^session id: ([\da-f-]{36})\s*$/.exec(line)?.[1]);
  },
  resumeCommand: (id) => ["codex", "resume", checkedId(id)],
  resumeEnvironment: ({ home }, env) => folder.pointAt(home, without(env, ["CODEX_THREAD_ID", "CODEX_SESSION_ID"])),
  currentConversation: (env) => asId(env.CODEX_THREAD_ID),
  conversationVariable: "CODEX_THREAD_ID",
  usage: codexUsage,
  ...withSetup({
    kind: "codex",
    folder: folder.locate,
    file: "hooks.json",
    // Codex allows SessionEnd and Interrupt hooks no more than 3 seconds.
    format: { events: [...EVENTS.keys()], handler: (command) => ({ type: "command", command, timeout: 3 }) },
    switchedOff: (_, home) => hooksAreOff(home) && '"features.hooks" is false in config.toml',
    unapproved: hasUnapprovedHooks,
    mcp: {
      file: (home) => join(home, "config.toml"),
      key: "mcp_servers",
      // Codex passes a server only the variables that its entry names.
      server: (command, args) => ({ command, args, env_vars: ["LIFESIGN_HOME", "XDG_STATE_HOME", "CODEX_HOME"] }),
    },
    notes: [
      "Codex skips new or changed hooks until you trust them: start codex again and approve them, or use /hooks.",
    ],
  }),
};

import { existsSync } from "node:fs";
import { join } from "node:path";
import { lenient } from "@lifesign/internal/lenient";
import { withSlashes } from "@lifesign/internal/slashes";
import * as z from "zod/mini";
import { asId, checkedId } from "../conversation-id.js";
import { agentError } from "../errors.js";
import { configurableFolder, without } from "../folders.js";
import { parseLine, readHeadOrTail } from "../json-lines.js";
import { type EventFields, epochMs, eventOf, id, path, readPayload, text } from "../payload.js";
import { argumentsOf, ONE_CONVERSATION } from "../programs.js";
import { questionOf } from "../question.js";
import { withSetup } from "../setup/index.js";
import { searchStore } from "../store-search.js";
import type { Agent, Question } from "../types.js";
import { messagesOf, observeCopilot, transcriptOf } from "./copilot-transcript.js";
import { copilotUsage } from "./copilot-usage.js";

const title = "Copilot CLI";
const folder = configurableFolder("COPILOT_HOME", ".copilot");

const Payload = z.lazy(() =>
  z.object({
    sessionId: id,
    parentAgentId: lenient(id),
    timestamp: lenient(z.number()),
    cwd: path,
    prompt: text,
    initialPrompt: text,
    toolName: text,
    notification_type: text,
    message: text,
    reason: text,
    recoverable: lenient(z.boolean()),
    error: lenient(z.object({ message: text })),
  }),
);

const WAIT_NOTICES = ["permission_prompt", "elicitation_dialog"];
const SWITCHED_OFF = /^[^/\n]*"disableAllHooks"\s*:\s*true/m;
const INJECTED = /^\s*<system_notification>/;

/** A process holds this file open in the folder of its conversation. */
const IN_USE = /\/session-state\/([^/]+)\/inuse\.\d+\.hold$/;

function questionIn(message: string | undefined): Question | undefined {
  const command = /^Run command: (.+)$/s.exec(message ?? "")?.[1];
  return questionOf(undefined, command ? { command } : { question: message });
}

const EVENTS = new Map<string, (hook: z.output<typeof Payload>) => EventFields>([
  // With an initial prompt, `sessionStart` adds nothing to the event of that prompt.
  ["sessionStart", ({ initialPrompt }) => ({ type: initialPrompt ? "alive" : "start" })],
  [
    "userPromptSubmitted",
    ({ prompt }) => ({ type: "prompt", prompt: INJECTED.test(prompt ?? "") ? undefined : prompt }),
  ],
  ["preToolUse", ({ toolName }) => ({ type: "tool-start", detail: toolName })],
  [
    "notification",
    (hook) =>
      WAIT_NOTICES.includes(hook.notification_type ?? "")
        ? { type: "waiting", question: questionIn(hook.message) }
        : undefined,
  ],
  ["postToolUse", () => ({ type: "progress" })],
  ["postToolUseFailure", () => ({ type: "progress" })],
  ["agentStop", ({ parentAgentId }) => ({ type: parentAgentId ? "child-end" : "done" })],
  [
    "errorOccurred",
    (hook) => (hook.recoverable === false ? { type: "failed", detail: hook.error?.message } : undefined),
  ],
  ["sessionEnd", ({ reason }) => ({ type: "end", detail: reason })],
]);

export const copilot: Agent = {
  kind: "copilot",
  title,
  home: folder.locate,
  parseHook(payload, { event }) {
    const hook = readPayload(title, Payload, payload);
    if (!event) throw agentError("INVALID_PAYLOAD", `${title} does not name its events`, "Pass the name after it.");
    const { sessionId, parentAgentId, timestamp, cwd } = hook;
    const common = {
      conversationId: parentAgentId ?? sessionId,
      childId: parentAgentId && sessionId,
      at: epochMs(timestamp),
      cwd,
    };
    return eventOf(common, EVENTS.get(event)?.(hook));
  },
  toolCalls: {
    fields: ["sessionId", "parentAgentId", "timestamp", "cwd", "toolName"],
    events: ["preToolUse", "postToolUse", "postToolUseFailure"],
  },
  recognise: (process) => argumentsOf(process, /^copilot$/, /\/@github\/copilot[\w-]*\//) && ONE_CONVERSATION,
  observe: (conversation, _pid, options) => observeCopilot(conversation, options?.withoutHooks ?? false),
  findRunning: (_home, processes) =>
    processes.ofAgent().flatMap(({ pid, openFiles }) => {
      const held = new Set(openFiles().flatMap((file) => asId(IN_USE.exec(withSlashes(file))?.[1]) ?? []));
      // Of several, nothing says which one its terminal shows.
      return held.size === 0 ? [] : { pid, conversationId: held.size === 1 ? [...held][0] : undefined };
    }),
  leftUnclosed: ({ id, home }, pid) => existsSync(join(home, "session-state", id, `inuse.${pid}.lock`)),
  transcript: { path: transcriptOf, messagesOf },
  hasConversation: (conversation) =>
    searchStore({
      root: join(conversation.home, "session-state"),
      levels: [],
      matches: (name) => name === conversation.id,
    }),
  findConversationId(line) {
    const { type, sessionId } = line.includes('"sessionId"') ? parseLine(line) : {};
    return asId(type === "result" ? sessionId : /^Resume +copilot --resume=([\da-f-]{36})\s*$/.exec(line)?.[1]);
  },
  resumeCommand: (id) => ["copilot", `--resume=${checkedId(id)}`],
  resumeEnvironment: ({ home }, env) => folder.pointAt(home, without(env, ["COPILOT_AGENT_SESSION_ID"])),
  currentConversation: (env) => asId(env.COPILOT_AGENT_SESSION_ID),
  conversationVariable: "COPILOT_AGENT_SESSION_ID",
  usage: copilotUsage,
  ...withSetup({
    kind: "copilot",
    folder: folder.locate,
    file: "hooks/lifesign.json",
    format: {
      events: [...EVENTS.keys()],
      flat: true,
      blank: { version: 1 },
      handler: (line) => ({
        type: "command",
        [process.platform === "win32" ? "powershell" : "bash"]: line,
        timeoutSec: 5,
      }),
    },
    switchedOff: (own, home) =>
      (own.disableAllHooks === true ||
        SWITCHED_OFF.test(readHeadOrTail(join(home, "settings.json"), "head")?.text ?? "")) &&
      '"disableAllHooks" is set',
    mcp: {
      file: (home) => join(home, "mcp-config.json"),
      server: (command, args) => ({ type: "local", command, args, tools: ["*"] }),
    },
    notes: ["Copilot CLI loads hooks when it starts."],
  }),
};

import { join } from "node:path";
import { lenient } from "@lifesign/internal/lenient";
import * as z from "zod/mini";
import { asId, checkedId } from "../conversation-id.js";
import { configurableFolder, namesIn, without } from "../folders.js";
import { type Fields, fieldsOf, parseLine, readHeadOrTail } from "../json-lines.js";
import {
  asksFor,
  asPid,
  commonFields,
  commonToolCalls,
  type EventFields,
  epochMs,
  eventOf,
  readPayload,
  text,
} from "../payload.js";
import { argumentsOf, ONE_CONVERSATION } from "../programs.js";
import { asText, describeCall, textOfContent } from "../question.js";
import { withSetup } from "../setup/index.js";
import { searchStore } from "../store-search.js";
import { type EntryStatus, observeTranscript, readTail, said } from "../transcript.js";
import type { Agent, Conversation, Message, Processes, RunningAgent } from "../types.js";
import { anyName, findFiles } from "../usage/find-files.js";
import { usageInLines } from "../usage/json-lines-store.js";
import { asCount } from "../usage/line-format.js";

const title = "Qwen Code";
const folder = configurableFolder("QWEN_HOME", ".qwen");
const SESSION_VARIABLES = ["QWEN_CODE", "QWEN_CODE_SESSION_ID", "QWEN_CODE_PROMPT_ID", "QWEN_CODE_NO_RELAUNCH"];
/** How far the start of a process may lie before the time at which it wrote its file. */
const START_UP_MS = 60_000;

const Payload = z.lazy(() =>
  z.object({
    ...commonFields,
    timestamp: text,
    prompt: z.optional(z.unknown()),
    submitted_prompt: text,
    agent_id: text,
    error: text,
    background_tasks: lenient(z.array(z.unknown())),
  }),
);

/** A refusal and an interrupt fire no hook of their own, but the notice that it is back at its prompt comes at once. */
const NOTICES = new Map<unknown, EventFields>([
  ["permission_prompt", { type: "waiting", reminder: true }],
  ["idle_prompt", { type: "interrupted", reminder: true }],
]);

const EVENTS = new Map<string, (hook: z.output<typeof Payload>) => EventFields>([
  ["SessionStart", ({ source }) => ({ type: source === "compact" ? "alive" : "start" })],
  // It also fires, with an empty prompt, when the results of tools go back to the model.
  ["UserPromptSubmit", (hook) => ({ type: hook.prompt === "" ? "progress" : "prompt", prompt: hook.submitted_prompt })],
  ["PermissionRequest", asksFor],
  // Unlike in Claude Code, this comes after the permission, and so shows a grant.
  ["PreToolUse", ({ tool_name }) => ({ type: "tool-start", detail: tool_name })],
  ["PostToolUse", () => ({ type: "progress" })],
  ["PostToolUseFailure", () => ({ type: "progress" })],
  ["Notification", ({ notification_type }) => NOTICES.get(notification_type)],
  ["SubagentStart", ({ agent_id }) => ({ type: agent_id ? "child-start" : "alive" })],
  ["SubagentStop", ({ agent_id }) => ({ type: agent_id ? "child-end" : "alive" })],
  [
    "Stop",
    (hook) => ({ type: "done", outstanding: hook.background_tasks?.length, message: hook.last_assistant_message }),
  ],
  ["StopFailure", (hook) => ({ type: "failed", detail: hook.error, message: hook.last_assistant_message })],
  ["SessionEnd", ({ reason }) => ({ type: "end", detail: reason })],
]);

const transcriptOf = ({ id, home, cwd, transcriptPath }: Conversation) =>
  transcriptPath ??
  (cwd && asId(id) && join(home, "projects", cwd.replace(/[^a-zA-Z0-9]/g, "-"), "chats", `${id}.jsonl`));

const partsOf = ({ message }: Fields) => [fieldsOf(message).parts ?? []].flat().map(fieldsOf);

/** The transcript has an entry for each request to the model, those of subagents and for titles too. */
function requestIn({ systemPayload }: Fields, outcome: "api_response" | "api_error"): Fields | undefined {
  const event = fieldsOf(fieldsOf(systemPayload).uiEvent);
  return event["event.name"] === `qwen-code.${outcome}` ? event : undefined;
}

const isOwnRequest = ({ prompt_id, subagent_name }: Fields) =>
  /^[\w-]+#{8}\d+$/.test(String(prompt_id)) && !subagent_name;

function messagesOf(entry: Fields): Message[] {
  const failed = requestIn(entry, "api_error");
  if (failed) return isOwnRequest(failed) ? said("error", asText(failed.error_message)) : [];
  if (entry.type === "user") return said("user", textOfContent(partsOf(entry)));
  if (entry.type !== "assistant") return [];
  const calls = partsOf(entry).flatMap(({ functionCall }) => (functionCall ? [fieldsOf(functionCall)] : []));
  return [
    ...said("agent", textOfContent(partsOf(entry))),
    ...calls.flatMap(({ name, args }) => said("tool", describeCall(name, args))),
  ];
}

/** An interrupt leaves no entry, and a call may be running or asking. So only the end of a turn is proved. */
function statusOf(entry: Fields): EntryStatus {
  const failed = requestIn(entry, "api_error");
  // Other errors are tried again.
  if (failed && isOwnRequest(failed))
    return [400, 401, 403, 404].includes(Number(failed.status_code)) ? "done" : "unclear";
  if (entry.type === "assistant") return partsOf(entry).some(({ functionCall }) => functionCall) ? "unclear" : "done";
  return entry.type === "user" || entry.type === "tool_result" ? "unclear" : undefined;
}

/** Each process describes itself in sessions/PID.json. A file outlives a crash, and its PID may have gone to a stranger. */
function findRunning(home: string, processes: Processes): RunningAgent[] {
  return namesIn(join(home, "sessions")).flatMap((name) => {
    const pid = asPid(/^(\d+)\.json$/.exec(name)?.[1]);
    const found = pid && processes.withPid(pid);
    if (!found) return [];
    const file = parseLine(readHeadOrTail(join(home, "sessions", name), "head")?.text ?? "");
    const delay = (epochMs(file.startedAt) ?? Number.NaN) - (found.startedAt ?? Number.NaN);
    const isOwn = processes.pidNamespace
      ? String(file.procStart).endsWith(`:${found.start}`) &&
        processes.pidNamespace.includes(`[${file.pidNs}]`) &&
        delay > -START_UP_MS
      : delay >= 0 && delay < START_UP_MS;
    const conversationId = asId(file.sessionId);
    return isOwn && conversationId ? { pid, conversationId, cwd: asText(file.cwd) } : [];
  });
}

const usage = usageInLines({
  files: (home, id) =>
    findFiles(join(home, "projects"), [anyName, (name) => name === "chats"], (name) =>
      name.endsWith(`${id ?? ""}.jsonl`),
    ),
  marks: ["qwen-code.api_response"],
  callIn(entry) {
    const request = requestIn(entry, "api_response");
    if (!request) return undefined;
    const prompt = asCount(request.input_token_count);
    const cacheRead = asCount(request.cached_content_token_count);
    return {
      id: `${request.response_id} ${request["event.timestamp"]}`,
      conversationId: entry.sessionId,
      at: entry.timestamp,
      model: request.model,
      cwd: entry.cwd,
      aside: !isOwnRequest(request),
      input: prompt - cacheRead,
      // Some providers count reasoning as output, and others beside it. The total has it once.
      output: Math.max(asCount(request.output_token_count), asCount(request.total_token_count) - prompt),
      cacheRead,
    };
  },
});

export const qwen: Agent = {
  kind: "qwen",
  title,
  home: folder.locate,
  parseHook(payload) {
    const hook = readPayload(title, Payload, payload);
    const { session_id: conversationId, agent_id: childId, cwd, transcript_path: transcriptPath } = hook;
    const common = { conversationId, childId, cwd, transcriptPath, at: epochMs(hook.timestamp) };
    return eventOf(common, EVENTS.get(hook.hook_event_name)?.(hook));
  },
  toolCalls: commonToolCalls(["PreToolUse", "PostToolUse", "PostToolUseFailure"], ["timestamp", "agent_id"]),
  recognise: (process) => argumentsOf(process, /^qwen$/, /\/qwen-code\/cli(-entry)?\.js$/) && ONE_CONVERSATION,
  observe(conversation) {
    const tail = readTail(transcriptOf(conversation));
    const named = tail?.entries.findLast(({ subtype }) => subtype === "custom_title");
    const title = asText(fieldsOf(named?.systemPayload).customTitle);
    return { ...observeTranscript(tail, { statusOf, messagesOf }), ...(title && { title }) };
  },
  findRunning,
  transcript: { path: transcriptOf, messagesOf },
  hasConversation: ({ id, home, transcriptPath: hint }) =>
    searchStore({
      root: join(home, "projects"),
      levels: [/./, /^chats$/],
      matches: (name) => name === `${id}.jsonl`,
      hint,
    }),
  findConversationId(line) {
    // Its other lines look like Claude Code's. The json format is one list, on one line.
    const isOwn = line.includes('"qwen_code_version"') && /^\[?\{"type":"system"/.test(line);
    return isOwn ? asId(/"session_id":"([^"]+)"/.exec(line)?.[1]) : undefined;
  },
  resumeCommand: (id) => ["qwen", "--resume", checkedId(id)],
  resumeEnvironment: ({ home }, env) => folder.pointAt(home, without(env, SESSION_VARIABLES)),
  currentConversation: (env) => asId(env.QWEN_CODE_SESSION_ID),
  conversationVariable: "QWEN_CODE_SESSION_ID",
  usage,
  ...withSetup({
    kind: "qwen",
    folder: folder.locate,
    file: "settings.json",
    format: {
      events: [...EVENTS.keys()],
      comments: true,
      // Older releases take milliseconds, and newer ones still do for a number this large.
      handler: (command) => ({ type: "command", name: "lifesign", command, timeout: 5000 }),
    },
    switchedOff: (settings) => settings.disableAllHooks === true && '"disableAllHooks" is set',
    mcp: { file: (home) => join(home, "settings.json"), comments: true },
    notes: ["Qwen Code loads hooks when it starts."],
  }),
};

import { basename, dirname, join } from "node:path";
import { lenient } from "@lifesign/internal/lenient";
import * as z from "zod/mini";
import { asId, checkedId } from "../conversation-id.js";
import { configurableFolder, without } from "../folders.js";
import { type Fields, fieldsOf, parseLine, readHeadOrTail } from "../json-lines.js";
import { commonFields, commonToolCalls, type EventFields, epochMs, eventOf, readPayload, text } from "../payload.js";
import { argumentsOf, ONE_CONVERSATION } from "../programs.js";
import { asText, describeCall, questionOf, textOfContent } from "../question.js";
import { withSetup } from "../setup/index.js";
import { searchStore, unknown } from "../store-search.js";
import { type EntryStatus, observeTranscript, readTail, said } from "../transcript.js";
import type { Agent, Environment, Message, Question } from "../types.js";
import { geminiUsage } from "./gemini-usage.js";

const title = "Gemini CLI";
const parent = configurableFolder("GEMINI_CLI_HOME", ".");
const home = (env: Environment) => join(parent.locate(env), ".gemini");

const Payload = z.lazy(() =>
  z.object({
    ...commonFields,
    timestamp: text,
    prompt_response: text,
    details: lenient(z.looseObject({ type: text, title: text, toolName: text })),
  }),
);

function questionIn({ details }: z.output<typeof Payload>): Question | undefined {
  const { type, title, toolName, ...input } = details ?? {};
  const question = questionOf(toolName ? `mcp_${toolName}` : type, input);
  return question?.kind === "tool" && !toolName && title ? { kind: "question", text: title } : question;
}

/** The arguments with which the program manages its settings, or only prints something. */
const NO_AGENT = /^(mcp|extensions?|skills?|hooks?|--(version|help|list-[\w-]+)|-[vh])$/;
const NO_ANSWER = "[no response text]";

const EVENTS = new Map<string, (hook: z.output<typeof Payload>) => EventFields>([
  ["SessionStart", () => ({ type: "start" })],
  ["BeforeAgent", ({ prompt }) => ({ type: "prompt", prompt })],
  ["BeforeTool", ({ tool_name }) => ({ type: "tool-start", detail: tool_name })],
  [
    "Notification",
    (hook) =>
      hook.notification_type === "ToolPermission"
        ? { type: "waiting", detail: hook.details?.type, question: questionIn(hook) }
        : undefined,
  ],
  ["AfterTool", () => ({ type: "progress" })],
  ["AfterAgent", ({ prompt_response: text }) => ({ type: "done", message: text === NO_ANSWER ? undefined : text })],
  ["SessionEnd", ({ reason }) => ({ type: "end", detail: reason })],
]);

/** A file's name has only the first 8 characters of the id. The whole id is the first field inside. */
const isNamedFor = (id: string, name: string) =>
  name.startsWith("session-") && name.includes(`-${id.slice(0, 8)}.json`);
const idInside = (path: string) => asId(/"sessionId":\s*"([^"]*)"/.exec(readHeadOrTail(path, "head")?.text ?? "")?.[1]);

function isTranscriptOf(id: string, name: string, path: string) {
  if (!isNamedFor(id, name)) return false;
  const found = idInside(path);
  return found === undefined ? unknown(`${path} cannot be read`) : found === id;
}

/** After a resume, the first hook names a transcript that is never kept, and the others an id that is never stored. */
function conversationIn({ session_id, transcript_path: path, source }: z.output<typeof Payload>) {
  if (!path || source === "resume") return { conversationId: session_id };
  const stored = isNamedFor(session_id, basename(path)) ? undefined : idInside(path);
  return { conversationId: stored ?? session_id, transcriptPath: path };
}

function statusOfEntry({ type, content, toolCalls }: Fields): EntryStatus {
  if (type === "info") return content === "Request cancelled." ? "interrupted" : undefined;
  if (type === "error") return typeof content === "string" && content.startsWith("[API Error") ? "done" : undefined;
  // A message is written again whenever one of its tool calls changes, with its first time stamp.
  if (type === "gemini") return toolCalls ? undefined : "unclear";
  if (type !== "user") return undefined;
  const isCancelled = (part: unknown) => {
    const { error } = fieldsOf(fieldsOf(fieldsOf(part).functionResponse).response);
    return typeof error === "string" && error.startsWith("[Operation Cancelled]");
  };
  return Array.isArray(content) && content.length > 0 && content.every(isCancelled) ? "interrupted" : "unclear";
}

/** A message is written again whenever one of its tool calls changes, so each has an id. */
function messagesOf({ id, type, content, toolCalls }: Fields): Message[] {
  const text = textOfContent(content);
  if (type === "error") return said("error", text, asText(id));
  if (type === "user") return text?.startsWith("<session_context>") ? [] : said("user", text, asText(id));
  if (type !== "gemini") return [];
  const calls = (Array.isArray(toolCalls) ? toolCalls : []).map(fieldsOf);
  const called = calls.flatMap((call) => said("tool", describeCall(call.name, call.args), asText(call.id)));
  return [...said("agent", text, asText(id)), ...called];
}

export const gemini: Agent = {
  kind: "gemini",
  title,
  home,
  parseHook(payload) {
    const hook = readPayload(title, Payload, payload);
    const common = { ...conversationIn(hook), at: epochMs(hook.timestamp), cwd: hook.cwd };
    return eventOf(common, EVENTS.get(hook.hook_event_name)?.(hook));
  },
  toolCalls: commonToolCalls(["BeforeTool", "AfterTool"], ["timestamp"]),
  recognise: (process) => argumentsOf(process, /^gemini$/, /\/gemini-cli\/(bundle|dist)\//) && ONE_CONVERSATION,
  observe: ({ transcriptPath }) => observeTranscript(readTail(transcriptPath), { statusOf: statusOfEntry, messagesOf }),
  // The launcher starts the real agent with this variable. No file says which conversation a process has.
  findRunning: (_home, processes) =>
    processes
      .ofAgent()
      .filter(
        ({ environment, command }) =>
          environment()?.GEMINI_CLI_NO_RELAUNCH && !command?.some((word) => NO_AGENT.test(word)),
      )
      .map(({ pid }) => ({ pid })),
  // Its hooks get the session's id, and its tools do not.
  isToolProcess: (env) => env.GEMINI_CLI_IN_SHELL === "1" && !env.GEMINI_SESSION_ID,
  transcript: { path: ({ transcriptPath }) => transcriptPath, messagesOf },
  hasConversation: ({ id, home, transcriptPath: hint }) =>
    searchStore({
      root: join(home, "tmp"),
      levels: [/./, /^chats$/],
      matches: (name, path) => isTranscriptOf(id, name, path),
      hint,
    }),
  findConversationId(line) {
    const { type, session_id } = line.includes('"session_id"') ? parseLine(line) : {};
    // The json format is indented over many lines.
    return asId(type === "init" ? session_id : /^ {2}"session_id": "([\da-f-]{36})",?\s*$/.exec(line)?.[1]);
  },
  resumeCommand: (id) => ["gemini", "--resume", checkedId(id)],
  resumeEnvironment: ({ home }, env) =>
    parent.pointAt(dirname(home), without(env, ["GEMINI_CLI", "GEMINI_CLI_IN_SHELL", "GEMINI_SESSION_ID"])),
  currentConversation: () => undefined,
  usage: geminiUsage,
  ...withSetup({
    kind: "gemini",
    folder: home,
    file: "settings.json",
    format: {
      events: [...EVENTS.keys()],
      comments: true,
      handler: (command) => ({ type: "command", name: "lifesign", command, timeout: 5000 }),
    },
    switchedOff(settings) {
      const { enabled, disabled } = fieldsOf(settings.hooksConfig);
      if (enabled === false) return '"hooksConfig.enabled" is false';
      return Array.isArray(disabled) && disabled.includes("lifesign") && '"hooksConfig.disabled" lists lifesign';
    },
    mcp: { file: (home) => join(home, "settings.json"), comments: true },
    notes: ["Gemini CLI loads hooks when it starts, and only in a folder that you have trusted."],
  }),
};

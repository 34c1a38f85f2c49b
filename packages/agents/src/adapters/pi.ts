import { dirname, join } from "node:path";
import { lenient } from "@lifesign/internal/lenient";
import * as z from "zod/mini";
import { asId, checkedId } from "../conversation-id.js";
import { configurableFolder, without } from "../folders.js";
import { type Fields, fieldsOf, parseLine } from "../json-lines.js";
import { asPid, type EventFields, epochMs, eventOf, id, path, readPayload, text } from "../payload.js";
import { argumentsOf, ONE_CONVERSATION } from "../programs.js";
import { asText, describeCall, questionOf, textOfContent } from "../question.js";
import { withSetup } from "../setup/index.js";
import { searchStore } from "../store-search.js";
import { observeTranscript, readTail, said } from "../transcript.js";
import type { Agent, Message } from "../types.js";
import { anyName, findFiles } from "../usage/find-files.js";
import { usageInLines } from "../usage/json-lines-store.js";

const title = "Pi";
const folder = configurableFolder("PI_CODING_AGENT_DIR", ".pi/agent");
const SESSION_VARIABLES = ["PI_CODING_AGENT", "PI_SESSION_ID", "PI_SESSION_FILE"];

/** Pi asks no permission by itself. A wait is a dialog that an extension opens during a turn. */
const EXTENSION = `
export default function (pi) {
  let turn;

  const on = (event, fieldsOf) =>
    pi.on(event, guarded((data, { sessionManager, cwd }) => {
      const fields = fieldsOf(data);
      if (!fields) return;
      deliver({ event, id: sessionManager.getSessionId(), file: sessionManager.getSessionFile(), cwd, ...fields });
      if (event === "session_shutdown") return Promise.all(deliveries);
    }));

  on("session_start", ({ reason }) => reason !== "reload" && {});
  on("before_agent_start", ({ prompt }) => ({ prompt }));
  on("agent_start", () => (turn = {}));
  on("tool_execution_start", ({ toolName }) => turn && { detail: toolName });
  on("tool_execution_end", () => turn && {});
  on("ui_prompt_start", ({ title }) => turn && { detail: title });
  on("ui_prompt_end", () => turn && {});
  on("agent_end", ({ messages }) => {
    const { stopReason, errorMessage, content = [] } = messages.findLast(({ role }) => role === "assistant") ?? {};
    const answer = content.flatMap((part) => (part.type === "text" ? part.text : [])).join("\\n");
    turn = { stopReason, message: stopReason === "error" ? errorMessage : answer };
  });
  // It comes after the retries that may follow agent_end.
  on("agent_settled", ({ aborted }) => {
    const ended = turn;
    turn = undefined;
    return ended && (aborted ? { stopReason: "aborted" } : ended);
  });
  on("session_shutdown", ({ reason }) => reason !== "reload" && { detail: reason });
}
`;

/** What the extension sends. */
const Payload = z.lazy(() =>
  z.object({
    event: z.string(),
    id,
    at: lenient(z.number()),
    pid: lenient(z.number()),
    file: path,
    cwd: path,
    prompt: text,
    detail: text,
    stopReason: text,
    message: text,
  }),
);

function turnEnd({ stopReason, message }: z.output<typeof Payload>): EventFields {
  if (stopReason === "aborted") return { type: "interrupted" };
  return { type: stopReason === "error" ? "failed" : "done", message };
}

const EVENTS = new Map<string, (hook: z.output<typeof Payload>) => EventFields>([
  ["session_start", () => ({ type: "start" })],
  ["before_agent_start", ({ prompt }) => ({ type: "prompt", prompt })],
  ["agent_start", () => ({ type: "progress" })],
  ["tool_execution_start", ({ detail }) => ({ type: "tool-start", detail })],
  ["tool_execution_end", () => ({ type: "progress" })],
  ["ui_prompt_start", ({ detail }) => ({ type: "waiting", question: questionOf(undefined, { question: detail }) })],
  ["ui_prompt_end", () => ({ type: "progress" })],
  ["agent_settled", turnEnd],
  ["session_shutdown", ({ detail }) => ({ type: "end", detail })],
]);

function messagesOf({ message }: Fields): Message[] {
  const { role, content, stopReason, errorMessage } = fieldsOf(message);
  if (role === "user") return said("user", textOfContent(content));
  if (role !== "assistant") return [];
  const calls = [content]
    .flat()
    .map(fieldsOf)
    .filter(({ type }) => type === "toolCall");
  return [
    ...said("agent", textOfContent(content)),
    ...calls.flatMap((call) => said("tool", describeCall(call.name, call.arguments))),
    ...(stopReason === "error" ? said("error", asText(errorMessage)) : []),
  ];
}

const usage = usageInLines({
  files: (home, id) =>
    findFiles(join(home, "sessions"), [anyName], (name) => name.endsWith(`${id ? `_${id}` : ""}.jsonl`)),
  marks: ['"usage"', '"type":"session"'],
  callIn(entry, notes) {
    if (entry.type === "session") Object.assign(notes, { conversationId: asId(entry.id), cwd: asText(entry.cwd) });
    // A compaction or a tool that calls a model has a usage too.
    const { role, model, usage } = entry.type === "message" ? fieldsOf(entry.message) : entry;
    if (role === "assistant") notes.model = asText(model);
    const { input, output, cacheRead, cacheWrite, cacheWrite1h: cacheWriteHour } = fieldsOf(usage);
    // An entry's id is short, and a fork copies both it and the time.
    const { id, timestamp: at } = entry;
    return {
      id: `${id} ${at}`,
      at,
      model,
      aside: role !== "assistant",
      input,
      output,
      cacheRead,
      cacheWrite,
      cacheWriteHour,
    };
  },
});

export const pi: Agent = {
  kind: "pi",
  title,
  home: folder.locate,
  parseHook(payload) {
    const hook = readPayload(title, Payload, payload);
    const common = { conversationId: hook.id, transcriptPath: hook.file, cwd: hook.cwd };
    return eventOf({ ...common, at: epochMs(hook.at), pid: asPid(hook.pid) }, EVENTS.get(hook.event)?.(hook));
  },
  toolCalls: {
    fields: ["event", "id", "at", "file", "cwd", "detail"],
    eventField: "event",
    events: ["tool_execution_start", "tool_execution_end"],
  },
  recognise: (process) => argumentsOf(process, /^pi$/, /\/pi-coding-agent\/dist\//) && ONE_CONVERSATION,
  observe({ transcriptPath }) {
    const tail = readTail(transcriptPath);
    const name = asText(tail?.entries.findLast(({ type }) => type === "session_info")?.name);
    // The extension reports each change of status, so the transcript is read only for the rest.
    return { ...observeTranscript(tail, { messagesOf, statusOf: () => undefined }), ...(name && { title: name }) };
  },
  // Pi replaces its command line with its name, which tells it from another program called pi. No file names its conversation.
  findRunning: (_home, processes) =>
    processes
      .ofAgent()
      .filter(({ command }) => command?.join(" ").trim() === "pi")
      .map(({ pid }) => ({ pid })),
  transcript: { path: ({ transcriptPath }) => transcriptPath, messagesOf },
  hasConversation: ({ id, home, transcriptPath: hint }) =>
    searchStore({
      root: join(home, "sessions"),
      levels: [/./],
      matches: (name) => name.endsWith(`_${id}.jsonl`),
      hint,
    }),
  findConversationId(line) {
    const { type, id, version } = line.includes('"type":"session"') ? parseLine(line) : {};
    return type === "session" && version ? asId(id) : undefined;
  },
  resumeCommand: (id) => ["pi", "--session", checkedId(id)],
  resumeEnvironment({ home, transcriptPath }, env) {
    const isElsewhere = transcriptPath !== undefined && !transcriptPath.startsWith(join(home, "sessions/"));
    const inStore = folder.pointAt(home, without(env, [...SESSION_VARIABLES, "PI_CODING_AGENT_SESSION_DIR"]));
    return isElsewhere ? { ...inStore, PI_CODING_AGENT_SESSION_DIR: dirname(transcriptPath) } : inStore;
  },
  currentConversation: (env) => asId(env.PI_SESSION_ID),
  conversationVariable: "PI_SESSION_ID",
  usage,
  ...withSetup({
    kind: "pi",
    folder: folder.locate,
    file: "extensions/lifesign.js",
    format: { plugin: EXTENSION },
    mcp: { file: (home) => join(home, "mcp.json") },
    notes: ["Pi loads extensions when it starts, and at /reload."],
  }),
};

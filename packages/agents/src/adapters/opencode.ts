import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { lenient } from "@lifesign/internal/lenient";
import { withSlashes } from "@lifesign/internal/slashes";
import * as z from "zod/mini";
import { asId, checkedId } from "../conversation-id.js";
import { configurableFolder, without } from "../folders.js";
import { parseLine } from "../json-lines.js";
import { asPid, type EventFields, epochMs, eventOf, id, path, readPayload, text } from "../payload.js";
import { argumentsOf } from "../programs.js";
import { questionOf } from "../question.js";
import { withSetup } from "../setup/index.js";
import type { Agent, Environment, Processes, VisibleProcess } from "../types.js";
import { findFiles } from "../usage/find-files.js";
import { OPENCODE_PLUGIN } from "./opencode-plugin.js";

const title = "OpenCode";
const data = configurableFolder("XDG_DATA_HOME", ".local/share");
const config = configurableFolder("XDG_CONFIG_HOME", ".config");
const home = (env: Environment) => join(data.locate(env), "opencode");
const settingsFolder = (env: Environment) => join(config.locate(env), "opencode");
const PLUGIN_FILE = "plugins/lifesign.js";

/** Its commands other than the terminal interface. */
const SUBCOMMAND =
  /^(serve|web|run|acp|api|attach|auth|completion|db|debug|export|github|import|mcp|models|pair|plugin|providers|reload|service|session|stats|uninstall|update|upgrade|--help|--version|-h|-v)$/;

/** The processes that show its terminal interface. The npm launcher of older releases is a Node process above that one. */
const terminals = (processes: Processes) =>
  processes.ofAgent().filter(({ name, command }) => name.includes("opencode") && !SUBCOMMAND.test(command?.[1] ?? ""));

/** In version 2 the terminal is only a client. The plugin reports its conversation from the server, as another session. */
function isReportedByServer({ openFiles, environment }: VisibleProcess): boolean {
  const hasPlugin = existsSync(join(settingsFolder(environment() ?? {}), PLUGIN_FILE));
  return hasPlugin && !openFiles().some((path) => /\/opencode(-[^/]+)?\.db$/.test(withSlashes(path)));
}

/** What the plugin in opencode-plugin.ts sends. */
const Payload = z.lazy(() =>
  z.object({
    event: z.string(),
    sessionID: id,
    rootID: lenient(id),
    at: lenient(z.number()),
    pid: lenient(z.number()),
    cwd: path,
    prompt: text,
    detail: text,
    error: text,
    message: text,
    input: z.optional(z.unknown()),
  }),
);

function turnEnd({ rootID, error, detail, message }: z.output<typeof Payload>): EventFields {
  if (rootID) return { type: "child-end" };
  if (!error) return { type: "done", message };
  return error === "MessageAbortedError"
    ? { type: "interrupted" }
    : { type: "failed", detail: detail ?? error, message: detail ?? error };
}

const EVENTS = new Map<string, (hook: z.output<typeof Payload>) => EventFields>([
  ["session.created", ({ rootID }) => ({ type: rootID ? "alive" : "start" })],
  ["chat.message", ({ rootID, prompt }) => ({ type: rootID ? "child-start" : "prompt", prompt })],
  ["tool.execute.before", ({ detail }) => ({ type: "tool-start", detail })],
  ["tool.execute.after", () => ({ type: "progress" })],
  ["permission.asked", ({ detail, input }) => ({ type: "waiting", detail, question: questionOf(detail, input) })],
  ["permission.replied", () => ({ type: "progress" })],
  ["question.asked", ({ input }) => ({ type: "waiting", detail: "question", question: questionOf(undefined, input) })],
  ["question.replied", () => ({ type: "progress" })],
  ["question.rejected", () => ({ type: "progress" })],
  ["session.idle", turnEnd],
  ["session.deleted", ({ rootID }) => (rootID ? { type: "child-end" } : { type: "end", detail: "deleted" })],
  ["dispose", () => ({ type: "end" })],
]);

export const opencode: Agent = {
  kind: "opencode",
  title,
  home,
  parseHook(payload, { env }) {
    const hook = readPayload(title, Payload, payload);
    const { sessionID, rootID, cwd } = hook;
    // The database stands in for a transcript when it is not in the usual place.
    const transcriptPath = env.OPENCODE_DB ? resolve(home(env), env.OPENCODE_DB) : undefined;
    const common = { conversationId: rootID ?? sessionID, childId: rootID && sessionID, cwd, transcriptPath };
    return eventOf({ ...common, at: epochMs(hook.at), pid: asPid(hook.pid) }, EVENTS.get(hook.event)?.(hook));
  },
  toolCalls: {
    fields: ["event", "sessionID", "rootID", "at", "cwd", "detail"],
    eventField: "event",
    events: ["tool.execute.before", "tool.execute.after"],
  },
  recognise(process) {
    const args = argumentsOf(process, /^\.?opencode(\.exe)?$/, /\/opencode-ai\/bin\//);
    return args && { manyConversations: true, detached: args[0] === "serve" || args[0] === "web" };
  },
  observe: () => ({}),
  // Nothing says which conversation a terminal shows.
  findRunning: (_home, processes) =>
    terminals(processes)
      .filter((terminal) => !isReportedByServer(terminal))
      .map(({ pid }) => ({ pid })),
  findClient({ id, cwd }, processes, typing) {
    const named = terminals(processes).filter(({ command }) => command?.includes(id));
    const inFolder = terminals(processes).filter((terminal) => typing && terminal.cwd === cwd);
    // A prompt may also come from `opencode run`, which has no terminal.
    const isHeadless = processes.ofAgent().some(({ command }) => command?.[1] === "run");
    const candidates = named.length > 0 || isHeadless ? named : inFolder;
    return candidates.length === 1 ? candidates[0]?.pid : undefined;
  },
  hasConversation: async (conversation) => (await import("../opencode-store.js")).hasSession(conversation),
  findConversationId(line) {
    const { type, sessionID } = line.includes('"sessionID":"ses_') ? parseLine(line) : {};
    return typeof type === "string" ? asId(sessionID) : undefined;
  },
  resumeCommand: (id) => ["opencode", "--session", checkedId(id)],
  resumeEnvironment: ({ home, transcriptPath }, env) => ({
    ...data.pointAt(dirname(home), without(env, ["OPENCODE", "OPENCODE_PID", "OPENCODE_SESSION_ID", "OPENCODE_DB"])),
    ...(transcriptPath && { OPENCODE_DB: transcriptPath }),
  }),
  currentConversation: (env) => asId(env.OPENCODE_SESSION_ID),
  conversationVariable: "OPENCODE_SESSION_ID",
  usage: {
    files: (home) => findFiles(home, [], (name) => /^opencode(-.+)?\.db$/.test(name)),
    async *read(path, position) {
      yield* (await import("./opencode-usage.js")).readOpencodeUsage(path, position);
    },
  },
  ...withSetup({
    kind: "opencode",
    folder: settingsFolder,
    file: PLUGIN_FILE,
    format: { plugin: OPENCODE_PLUGIN },
    mcp: {
      file: (folder) => join(folder, existsSync(join(folder, "opencode.jsonc")) ? "opencode.jsonc" : "opencode.json"),
      key: "mcp",
      comments: true,
      trailingCommas: true,
      server: (command, args) => ({ type: "local", command: [command, ...args] }),
    },
    notes: ["OpenCode loads plugins when it starts."],
  }),
};

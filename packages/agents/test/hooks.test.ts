import { scratchFolder } from "@lifesign/testkit";
import { describe, expect, test } from "vitest";
import { AGENTS, agentNamed } from "../src/index.js";
import { put, sampleHooks, sampleLines } from "./samples.js";

const MEANINGS = {
  claude: `start; prompt first cue-plain; done 0; ignored; tool-start Bash; waiting Bash; waiting reminder; progress;
    failed unknown; child child-start; progress 1; child child-end; prompt; waiting AskUserQuestion; waiting AskUserQuestion;
    progress; end clear; start; start; child tool-start Bash; child waiting Bash; child progress`,
  codex: `start; prompt first cue-plain; done; tool-start Bash; waiting Bash; progress; interrupted; start; end; start;
    child child-start; child prompt; child tool-start Bash; child waiting Bash; child progress; child child-end;
    waiting request_user_input; progress`,
  gemini: `start; prompt first cue-plain; done; tool-start run_shell_command; waiting exec; progress; end clear; start;
    start; prompt cue-plain again`,
  opencode: `start; prompt first cue-plain; done; tool-start bash; waiting bash; progress; progress; interrupted;
    failed The mock refuses.; child alive; child child-start; child child-end; end`,
  copilot: `alive; prompt first cue-plain; done; tool-start bash; waiting; progress; ignored; child prompt;
    child child-end; prompt; ignored; end user_exit; alive; child tool-start bash; child progress`,
  pi: `start; prompt first cue-tool; progress; tool-start bash; waiting; progress; progress; done; prompt x cue-fail;
    progress; failed; prompt y cue-hang; progress; interrupted; end quit`,
  qwen: `start; prompt first cue-tool; waiting run_shell_command; waiting reminder; tool-start run_shell_command; progress;
    progress; done 0; prompt x cue-fail; failed invalid_request; interrupted reminder`,
};

function summary(event) {
  if (!event) return "ignored";
  const { childId, type, reminder, prompt, detail, outstanding } = event;
  const words = [childId && "child", type, reminder && "reminder", prompt, detail, outstanding];
  return words.filter((word) => word !== undefined).join(" ");
}

describe.each(AGENTS)("$title", (agent) => {
  const hooks = sampleHooks(agent.kind);
  const parse = ({ payload, event }) => agent.parseHook(payload, { env: {}, event });
  const changed = (fields) => parse({ ...hooks[1], payload: { ...hooks[1].payload, ...fields } });

  test("a tool call means the same from the fields that the native recorder keeps", () => {
    const { fields, eventField, events, asking } = agent.toolCalls;
    const isRecorded = ({ payload, event }) =>
      events.includes(eventField ? payload[eventField] : event) && !asking?.tools.includes(payload[asking.field]);
    const calls = hooks.filter(isRecorded);
    expect(new Set(calls.map((call) => parse(call).type))).toEqual(new Set(["tool-start", "progress"]));
    for (const { payload, event } of calls) {
      const kept = Object.fromEntries(Object.entries(payload).filter(([name]) => fields.includes(name)));
      // The turn file already names the process.
      const { pid: _, ...meaning } = parse({ payload, event });
      expect(parse({ payload: kept, event })).toEqual(meaning);
    }
  });

  test("understands the hooks of a real release", () => {
    expect(hooks.map(parse).map(summary)).toEqual(MEANINGS[agent.kind].split(/;\s+/));
    for (const event of hooks.map(parse).filter(Boolean)) expect(event.cwd).toBe("/home/user/shop");
  });

  test("never takes a subagent for a conversation of its own", () => {
    const events = hooks.map(parse).filter(Boolean);
    const children = events.map(({ childId }) => childId);
    expect(events.filter(({ conversationId }) => children.includes(conversationId))).toEqual([]);
  });

  test("refuses what is not its payload, and ids that are unsafe as arguments or in paths", () => {
    const refusal = expect.objectContaining({ code: "INVALID_PAYLOAD" });
    for (const payload of [null, [], "text", {}]) expect(() => parse({ payload, event: "agentStop" })).toThrow(refusal);
    for (const id of ["--yolo", "../x", "a b", "a\n", "", "a".repeat(129)]) {
      expect(() => changed({ session_id: id, sessionId: id, sessionID: id, id })).toThrow(refusal);
      expect(() => agent.resumeCommand(id)).toThrow(expect.objectContaining({ code: "INVALID_CONVERSATION_ID" }));
    }
  });

  test("ignores unknown events, and optional fields of another type", () => {
    const name = "constructor";
    expect(
      parse({ event: name, payload: { ...hooks[1].payload, hook_event_name: name, event: name } }),
    ).toBeUndefined();
    const event = changed({
      cwd: "relative",
      prompt: 7,
      submitted_prompt: 7,
      transcript_path: null,
      file: null,
      timestamp: "soon",
      at: -1,
    });
    expect(event).toMatchObject({ type: "prompt" });
    for (const key of ["cwd", "prompt", "transcriptPath", "at"]) expect(event).not.toHaveProperty(key);
  });

  test("finds the conversation id in its own headless output", () => {
    for (const line of sampleLines(`${agent.kind}-output.txt`)) {
      expect(agent.findConversationId(line)).toBe(/[\da-f-]{36}|ses_\w+/.exec(line)[0]);
    }
    for (const line of ["", "{", "null", '{"session_id":"abc","sessionId":"abc"}', "session id: 12"]) {
      expect(agent.findConversationId(line)).toBeUndefined();
    }
  });
});

test("a compaction is no fresh start, and Claude Code tells its PID", () => {
  const payload = { session_id: "a", hook_event_name: "SessionStart", source: "compact" };
  const parse = (kind) => agentNamed(kind).parseHook(payload, { env: { CLAUDE_PID: "44" } });
  expect(parse("claude")).toEqual({ conversationId: "a", type: "alive", pid: 44 });
  expect(parse("codex")).toEqual({ conversationId: "a", type: "alive" });
});

test("a resumed Gemini CLI keeps the id under which its conversation is stored", () => {
  const [resumed, prompted] = sampleHooks("gemini").slice(-2);
  const name = prompted.payload.transcript_path.split("/").at(-1);
  const transcript_path = put(scratchFolder(), name, sampleLines("gemini-transcript.jsonl").join("\n"));
  const parse = (payload) => agentNamed("gemini").parseHook(payload, { env: {} });

  expect(prompted.payload.session_id).not.toBe(resumed.payload.session_id);
  expect(parse({ ...prompted.payload, transcript_path }).conversationId).toBe(resumed.payload.session_id);
  expect(parse(resumed.payload)).not.toHaveProperty("transcriptPath");
});

test.each([
  ["claude", "claude --resume a", "claude"],
  ["2.1.358", "/home/user/.local/share/claude/versions/2.1.358", "claude"],
  ["node", "node /lib/node_modules/@anthropic-ai/claude-code/cli.js", "claude"],
  ["codex", "/lib/vendor/bin/codex exec", "codex"],
  ["codex", "/bin/codex app-server --listen unix:// --managed-daemon", "codex many detached"],
  ["node", "/usr/bin/node --max-old-space-size=12051 /lib/node_modules/.bin/gemini", "gemini"],
  ["opencode", "opencode", "opencode many"],
  ["opencode.exe", "opencode serve", "opencode many detached"],
  ["MainThread", "/lib/node_modules/@github/copilot-linux-x64/copilot", "copilot"],
  ["pi", "pi", "pi"],
  ["node", "node --expose-gc /lib/node_modules/@qwen-code/qwen-code/cli.js", "qwen"],
  ["claude", null, "claude"],
  ["sh", "/bin/sh -c lifesign hook claude", ""],
  ["node", "node /bin/lifesign.js hook gemini", ""],
  ["vim", "vim codex", ""],
])("the process %s (%s) is recognised as '%s'", (name, line, expected) => {
  const words = AGENTS.flatMap((agent) => {
    const found = agent.recognise({ name, command: line?.split(" ") ?? null });
    return found ? [agent.kind, found.manyConversations && "many", found.detached && "detached"] : [];
  });
  expect(words.filter(Boolean).join(" ")).toBe(expected);
});

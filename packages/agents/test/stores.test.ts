import { symlinkSync } from "node:fs";
import { join } from "node:path";
import Database from "@lifesign/sqlite";
import { scratchFolder } from "@lifesign/testkit";
import { describe, expect, test } from "vitest";
import { AGENTS, agentNamed } from "../src/index.js";
import { put } from "./samples.js";

const ID = "d7488bce-f176-4928-b521-2d5b2303ad28";
const LOOKALIKE = "d7488bce-0000-4928-b521-2d5b2303ad28";

function database(file, table, id) {
  const opened = new Database(file);
  opened.pragma("journal_mode = WAL");
  opened.exec(`CREATE TABLE ${table} (id TEXT PRIMARY KEY); INSERT INTO ${table} VALUES ('${id}')`).close();
  return file;
}

const STORE = {
  claude: (home, id) => put(home, `projects/-home-user-shop/${id}.jsonl`),
  codex: (home, id) => put(home, `sessions/2026/12/25/rollout-2026-12-25T05-24-19-${id}.jsonl`),
  gemini: (home, id) => put(home, "tmp/shop/chats/session-2026-12-25T05-23-d7488bce.jsonl", `{"sessionId":"${id}"}`),
  opencode: (home, id) => database(join(home, "opencode.db"), "session", id),
  copilot: (home, id) => put(home, `session-state/${id}/events.jsonl`),
  pi: (home, id) => put(home, `sessions/--home-user-shop--/2026-12-25T05-24-19-643Z_${id}.jsonl`),
  qwen: (home, id) => put(home, `projects/-home-user-shop/chats/${id}.jsonl`),
};

const verdict = async (kind, home, more?) =>
  (await agentNamed(kind).hasConversation({ id: ID, home, ...more })).verdict;

describe.each(AGENTS)("$title", (agent) => {
  const { kind } = agent;

  test("tells a stored conversation from a deleted one, and both from a missing store", async () => {
    const [stored, other] = [scratchFolder(), scratchFolder()];
    STORE[kind](stored, ID);
    STORE[kind](other, LOOKALIKE);
    expect(await verdict(kind, stored)).toBe("present");
    expect(await verdict(kind, other)).toBe("absent");
    expect(await verdict(kind, scratchFolder())).toBe("unknown");
    expect(await verdict(kind, join(other, "unmounted"))).toBe("unknown");
  });

  test("resumes in the store that the conversation is in, and sets no variable for the usual one", () => {
    const plain = { HOME: "/home/user" };
    const variables = [
      "CLAUDE_CONFIG_DIR",
      "CODEX_HOME",
      "GEMINI_CLI_HOME",
      "XDG_DATA_HOME",
      "COPILOT_HOME",
      "PI_CODING_AGENT_DIR",
      "QWEN_HOME",
    ];
    const moved = { ...plain, [variables[AGENTS.indexOf(agent)]]: "/moved" };
    expect(agent.home(moved)).toMatch(/^\/moved/);
    expect(agent.resumeEnvironment({ id: ID, home: agent.home(moved) }, plain)).toEqual(moved);
    expect(agent.resumeEnvironment({ id: ID, home: agent.home(plain) }, moved)).toEqual(plain);
  });
});

test.each([
  ["claude", { CLAUDE_CODE_SESSION_ID: ID, CLAUDE_CODE_CHILD_SESSION: "1", CLAUDECODE: "1", CLAUDE_PID: "44" }],
  ["codex", { CODEX_THREAD_ID: ID, CODEX_SESSION_ID: ID }],
  ["copilot", { COPILOT_AGENT_SESSION_ID: ID }],
])("%s names its conversation to its tools, and a resume does not inherit that", (kind, variables) => {
  const [agent, env] = [agentNamed(kind), { HOME: "/home/user", ...variables }];
  expect(agent.currentConversation(env)).toBe(ID);
  expect(agent.resumeEnvironment({ id: ID, home: agent.home(env) }, env)).toEqual({ HOME: "/home/user" });
});

test("a part of a store that cannot be read rules out absence", async () => {
  const home = scratchFolder();
  STORE.claude(home, LOOKALIKE);
  symlinkSync("/unmounted/disk", join(home, "projects/linked"));
  STORE.gemini(home, "");
  put(home, "opencode.db", "This is not a database, although it is long enough to be taken for one.".repeat(9));
  for (const kind of ["claude", "gemini", "opencode"]) expect(await verdict(kind, home)).toBe("unknown");
});

test("finds a conversation that was archived, compressed, or kept elsewhere", async () => {
  const home = scratchFolder();
  STORE.codex(home, LOOKALIKE);
  put(home, `archived_sessions/rollout-2026-12-25T05-24-19-${ID}.jsonl.zst`);
  expect(await verdict("codex", home, { transcriptPath: join(home, "moved.jsonl") })).toBe("present");

  STORE.opencode(home, LOOKALIKE);
  database(join(home, "opencode-beta.db"), "session_v2", ID);
  expect(await verdict("opencode", home)).toBe("present");
  expect(await verdict("opencode", home, { transcriptPath: join(home, "gone/own.db") })).toBe("unknown");
});

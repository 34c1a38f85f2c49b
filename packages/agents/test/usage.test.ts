import { appendFileSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { agentNamed } from "@lifesign/agents";
import { PriceList, withLedger } from "@lifesign/agents/usage";
import Database from "@lifesign/sqlite";
import { scratchFolder } from "@lifesign/testkit";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { put, sampleLines } from "./samples.js";

const KINDS = ["input", "output", "cacheRead", "cacheWrite"];
const sums = (groups) => KINDS.map((kind) => groups.reduce((total, group) => total + group[kind], 0));
const lines = (entries) =>
  entries.map((entry) => `${typeof entry === "string" ? entry : JSON.stringify(entry)}\n`).join("");

/** Updates the ledger in an agent's folder, and gives the totals of one conversation or of all. */
function count(kind, home, id, options = {}) {
  return withLedger(join(home, "usage.db"), options, async (ledger) => {
    await ledger.update(agentNamed(kind), id ? { id, home } : { home });
    const groups = ledger.groups(id ? { agent: kind, conversationId: id } : {}, new PriceList());
    return {
      tokens: sums(groups),
      cwd: groups[0]?.cwd,
      ...(id && ledger.latest(kind, id)),
      warnings: [...ledger.warnings],
    };
  });
}

const answer = (id, output = 7, more = {}) => ({
  type: "assistant",
  sessionId: "main",
  timestamp: "2026-03-01T10:00:00Z",
  message: {
    id: `msg_${id}`,
    model: "claude-opus-4-5",
    usage: { input_tokens: 100, output_tokens: output, cache_read_input_tokens: 50, cache_creation_input_tokens: 3 },
  },
  ...more,
});

describe("Claude Code's transcripts", () => {
  test("a message counts once, by its last line, and a subagent counts but sets no model or context", async () => {
    const home = scratchFolder();
    put(home, "projects/shop/main.jsonl", lines([answer(1, 1), answer(1, 7), '{"usage": torn', answer(2)]));
    const small = { id: "msg_3", model: "claude-haiku-4-5", usage: { input_tokens: 9, output_tokens: 1 } };
    const bySubagent = answer(3, 0, { isSidechain: true, timestamp: "2026-03-01T11:00:00Z", message: small });
    put(home, "projects/shop/main/subagents/workflows/one/agent-a.jsonl", lines([bySubagent]));
    put(home, "projects/shop/other.jsonl", lines([answer(4, 7, { sessionId: "other" })]));
    expect(await count("claude", home, "main")).toMatchObject({
      tokens: [209, 15, 100, 6],
      model: "claude-opus-4-5",
      context: 153,
    });
  });

  test("what a fork copied counts for the fork, and once in the total", async () => {
    const home = scratchFolder();
    put(home, "projects/shop/main.jsonl", lines([answer(1)]));
    put(home, "projects/shop/fork.jsonl", lines([1, 2].map((id) => answer(id, 7, { sessionId: "fork" }))));
    expect((await count("claude", home, "fork")).tokens[0]).toBe(200);
    expect((await count("claude", home, "main")).tokens[0]).toBe(100);
    expect((await count("claude", home)).tokens[0]).toBe(200);
  });

  test("the total is the same wherever the file ended at earlier reads", async () => {
    const text = Buffer.from(lines([answer(1, 1, { note: "é漢" }), answer(1), answer(2), answer(3)]));
    const cuts = fc.array(fc.nat(text.length), { maxLength: 4 });
    const property = fc.asyncProperty(cuts, async (ends) => {
      const home = scratchFolder();
      const file = put(home, "projects/shop/main.jsonl");
      for (const end of [...ends.sort((a, b) => a - b), text.length]) {
        appendFileSync(file, text.subarray(statSync(file).size, end));
        await count("claude", home);
      }
      expect((await count("claude", home)).tokens).toEqual([300, 21, 150, 9]);
    });
    await fc.assert(property, { seed: 1, numRuns: 15 });
  });

  test("only new lines are read, a rewritten file is read again, and a deleted one stays counted", async () => {
    const home = scratchFolder();
    const padding = JSON.stringify({ padding: "x".repeat(1_500_000) });
    const file = put(home, "projects/shop/main.jsonl", lines([answer(1), padding]));
    await count("claude", home);
    // A change far before the position shows whether those bytes are read again.
    writeFileSync(file, lines([answer(8), padding, answer(2)]));
    expect((await count("claude", home)).tokens[0]).toBe(200);
    writeFileSync(file, lines([answer(2), answer(3)]));
    expect((await count("claude", home)).tokens[0]).toBe(300);
    rmSync(file);
    expect((await count("claude", home)).tokens[0]).toBe(300);
  });

  test("a long conversation's total follows a new call, an earlier one that is found late, and one that grows", async () => {
    const home = scratchFolder();
    const at = (second) => ({ timestamp: new Date(Date.UTC(2026, 2, 1, 10, 0, second)).toISOString() });
    const answers = Array.from({ length: 1500 }, (_, id) => answer(id, 1, at(id)));
    const path = put(home, "projects/shop/main.jsonl", lines(answers));
    const outputs = [];
    for (const added of [[], [], [answer(1500, 10, at(1500))], [answer(1501, 100, at(3))], [answer(7, 1001, at(7))]]) {
      appendFileSync(path, lines(added));
      outputs.push((await count("claude", home, "main")).tokens[1]);
    }
    expect(outputs).toEqual([1500, 1500, 1510, 1610, 2610]);
    expect((await count("claude", home, "main", { readOnly: true })).tokens).toEqual(
      (await count("claude", home)).tokens,
    );
  });

  test("a damaged, newer or read-only ledger gives the same answer, and only a damaged one is replaced", async () => {
    const home = scratchFolder();
    put(home, "projects/shop/main.jsonl", lines([answer(1)]));
    const ledger = put(home, "usage.db", "not a database, though long enough to be taken for one".repeat(20));
    for (const _ of [1, 2]) expect((await count("claude", home)).tokens[0]).toBe(100);
    put(home, "projects/shop/main.jsonl", lines([answer(1), answer(2)]));
    const saved = readFileSync(ledger);
    expect((await count("claude", home, undefined, { readOnly: true })).tokens[0]).toBe(200);
    expect(readFileSync(ledger).equals(saved)).toBe(true);
    new Database(ledger).exec("PRAGMA user_version = 2").close();
    const newer = readFileSync(ledger);
    expect((await count("claude", home)).tokens[0]).toBe(200);
    expect(readFileSync(ledger).equals(newer)).toBe(true);
  });
});

/** The mock model of the real-agent suite reports the same tokens for each answer. */
const ofMockAnswers = (answers) => [1200 * answers, 50 * answers, 4000 * answers, 0];

describe("what the agents really wrote", () => {
  const codexId = "01a2c126-963f-7fd0-b9e4-89cb94bf357e";
  const rollout = (second, id) => `sessions/2026/12/29/rollout-2026-12-29T09-34-${second}-${id}.jsonl`;

  test.each([
    ["its records of usage", () => true],
    ["the repeated totals of older releases", (line) => !line.includes("token_usage_record")],
  ])("Codex, with a subagent, from %s", async (_, isKept) => {
    const home = scratchFolder();
    const twice = (name) => sampleLines(name).flatMap((line) => (isKept(line) ? [line, line] : []));
    put(home, rollout(21, codexId), lines(twice("codex-usage.jsonl")));
    put(home, rollout(25, "01a2c126-a57d-7ab0-9d9c-0928f30e9a98"), lines(twice("codex-subagent-usage.jsonl")));
    const expected = { tokens: ofMockAnswers(5), model: "mock", context: 5200, cwd: "/home/me/shop" };
    expect(await count("codex", home, codexId)).toMatchObject(expected);
  });

  test("a rollout that Codex has compressed counts once, and a damaged one is a warning", async () => {
    const home = scratchFolder();
    const whole = sampleLines("codex-usage.jsonl");
    const file = put(home, rollout(21, codexId), lines(whole.slice(0, 4)));
    expect((await count("codex", home)).tokens).toEqual(ofMockAnswers(1));
    // A Zstandard frame with one block that is stored as it is.
    const body = Buffer.from(lines(whole));
    const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x00, 0x38, 0, 0, 0]);
    header.writeUIntLE(body.length * 8 + 1, 6, 3);
    writeFileSync(file, Buffer.concat([header, body]));
    renameSync(file, `${file}.zst`);
    put(home, `${rollout(22, "bad")}.zst`, "this was never compressed by anyone");
    expect(await count("codex", home)).toMatchObject({
      tokens: ofMockAnswers(4),
      warnings: [expect.stringContaining("bad.jsonl.zst cannot be read")],
    });
  });

  test.each([
    ["gemini", "bc636580-8508-4b25-8b8b-180b4d5c2d19", "tmp/shop/chats/session-2026-12-29T09-34-bc636580.jsonl", 1],
    ["copilot", "0eb8e6bd", "session-state/0eb8e6bd/events.jsonl", 1],
  ])("%s", async (kind, id, name, answers) => {
    const home = scratchFolder();
    put(home, "tmp/shop/.project_root", "/home/me/shop");
    put(home, name, lines(sampleLines(`${kind}-usage.jsonl`)).repeat(2));
    expect(await count(kind, home, id)).toMatchObject({
      tokens: ofMockAnswers(answers),
      context: 5200,
      cwd: "/home/me/shop",
    });
  });

  test.each([
    ["pi", "01a2c124-74e9-765e-9850-b0026e63344f", (id) => `sessions/shop/2026-12-29T09-32-01-643Z_${id}.jsonl`, 2],
    ["qwen", "54819867-1f75-4cf0-8b33-4d46c8b098c0", (id) => `projects/shop/chats/${id}.jsonl`, 3],
  ])("%s, whose failed calls count for nothing", async (kind, id, name, answers) => {
    const home = scratchFolder();
    put(home, name(id), lines(sampleLines(`${kind}-transcript.jsonl`)).repeat(2));
    const expected = { tokens: ofMockAnswers(answers), model: "mock", context: 5200, cwd: "/home/user/shop" };
    expect(await count(kind, home, id)).toMatchObject(expected);
  });

  test.each([
    ["message", "session", { modelID: "mock" }],
    ["session_message", "session_v2", { model: { id: "mock" } }],
  ])(
    "OpenCode's table %s, with a subagent and an answer that is completed later",
    async (messages, sessions, model) => {
      const home = scratchFolder();
      const database = new Database(join(home, "opencode.db")).exec(`
      PRAGMA journal_mode = WAL;
      CREATE TABLE ${sessions} (id, parent_id, directory);
      CREATE TABLE ${messages} (id PRIMARY KEY, session_id, time_updated, data);
      INSERT INTO ${sessions} VALUES ('ses_a', NULL, '/shop'), ('ses_b', 'ses_a', '/shop')`);
      const tokens = { input: 1200, output: 40, reasoning: 10, cache: { read: 4000, write: 0 } };
      const save = (id, session, completed) =>
        database
          .prepare(`INSERT OR REPLACE INTO ${messages} VALUES (?, ?, ?, ?)`)
          .run(id, session, Date.now(), JSON.stringify({ ...model, tokens, time: { created: id, completed } }));
      save(1, "ses_a", 5);
      save(2, "ses_b", undefined);
      expect((await count("opencode", home, "ses_a")).tokens).toEqual(ofMockAnswers(1));
      save(2, "ses_b", 6);
      expect(await count("opencode", home, "ses_a")).toMatchObject({ tokens: ofMockAnswers(2), model: "mock" });
      database.close();
    },
  );
});

describe("prices", () => {
  const million = { input: 1e6, output: 0, cacheRead: 0, cacheWrite: 0, cacheWriteHour: 0, promptTokens: 1000 };
  const cost = (model, more = {}, own = {}) =>
    new PriceList(own).estimate({ ...million, at: Date.UTC(2026, 11), model, ...more });

  test.each([
    "claude-sonnet-4-5",
    "claude-sonnet-4-5-20250929",
    "claude-sonnet-4-20250514",
    "anthropic/claude-sonnet-4.5",
    "us.anthropic.claude-sonnet-4-5-20250929-v1:0",
    "claude-sonnet-4-5[1m]",
  ])("%s is found", (model) => expect(cost(model)).toBe(3));

  test.each(["made-up", "claude-opus-4-5-fast", "claude-sonnet-4-5-next", "constructor"])("%s has no price", (model) =>
    expect(cost(model)).toBeNull(),
  );

  test("a long prompt, a write for an hour and an earlier day each have their own price", () => {
    expect(cost("claude-sonnet-4-5", { promptTokens: 200_001 })).toBe(6);
    expect(cost("claude-sonnet-4-5", { input: 0, cacheWrite: 2e6, cacheWriteHour: 1e6 })).toBe(3.75 + 6);
    expect([cost("o3", { at: Date.UTC(2025, 4) }), cost("o3")]).toEqual([10, 2]);
  });

  test("the user's own come first", () => {
    const own = { "claude-sonnet-4-5": { input: 1, output: 2 } };
    expect(cost("claude-sonnet-4-5-20250929", { cacheRead: 1e6, output: 1e6 }, own)).toBe(4);
  });
});

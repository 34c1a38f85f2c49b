import { expect, test } from "vitest";
import { AGENTS } from "../src/index.js";
import { questionOf } from "../src/question.js";
import { sampleLines } from "./samples.js";

test.each(["claude", "codex", "gemini", "copilot"])("a real request of %s gives its command", (kind) => {
  const agent = AGENTS.find((one) => one.kind === kind);
  const hooks = sampleLines(`${kind}-hooks.jsonl`).map((line) => JSON.parse(line));
  const events = hooks.map(({ payload, event }) => agent.parseHook(payload, { env: {}, event }));
  expect(events.find((event) => event?.type === "waiting").question).toEqual({ kind: "command", text: "sh job.sh" });
});

test.each([
  ["Write", { file_path: "/shop/cart.ts", content: "x" }, "edit", "/shop/cart.ts"],
  ["apply_patch", { command: "*** Begin Patch\n*** Update File: a.ts\n*** Add File: b.ts\n" }, "edit", "a.ts, b.ts"],
  ["WebFetch", { url: "https://example.com" }, "tool", "WebFetch https://example.com"],
  ["mcp__db__run", { command: "drop" }, "tool", 'mcp__db__run {"command":"drop"}'],
  [
    "AskUserQuestion",
    { questions: [{ question: "Which?", options: [{ label: "A" }, { label: "B" }] }] },
    "question",
    "Which? (A / B)",
  ],
])("says what a call of %s asks", (tool, input, kind, text) => {
  expect(questionOf(tool, input)).toEqual({ kind, text });
});

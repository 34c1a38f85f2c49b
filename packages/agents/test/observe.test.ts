import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { scratchFolder } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { AGENTS, agentNamed } from "../src/index.js";
import { put, sampleLines } from "./samples.js";

const LATER = Date.UTC(2027, 0);

function observe(kind, lines, statusFile?) {
  const home = scratchFolder();
  const transcriptPath = put(home, "session-state/id/events.jsonl", `${lines.join("\n")}\n`);
  if (statusFile)
    put(home, "sessions/44.json", JSON.stringify({ sessionId: "id", statusUpdatedAt: LATER, ...statusFile }));
  return agentNamed(kind).observe({ id: "id", home, transcriptPath }, 44);
}

test.each([
  ["claude", "- - - - - - - - - interrupted -"],
  ["codex", "working working working working done working working working interrupted working working done"],
  ["gemini", "- - - - - interrupted interrupted interrupted - - done done"],
  ["copilot", "- - - - working working working - - - - - - working working interrupted - - done"],
])("follows a real %s transcript as it grows", (kind, expected) => {
  const lines = sampleLines(`${kind}-transcript.jsonl`);
  const seen = lines.map((_, index) => observe(kind, lines.slice(0, index + 1)).status?.type ?? "-");
  expect(seen.join(" ")).toBe(expected);
});

test.each([
  ["a permission prompt", 2, { status: "waiting", waitingFor: "permission prompt" }, "waiting"],
  ["a grant", 2, { status: "busy" }, "working"],
  ["a finished turn", 6, { status: "idle" }, "done"],
  ["a finished turn with a shell in the background", 6, { status: "shell" }, "done"],
  ["a refusal", 10, { status: "idle" }, "interrupted"],
  ["Esc before any answer", 11, { status: "idle" }, "interrupted"],
  ["an open settings dialog", 6, { status: "waiting", waitingFor: "dialog open" }, undefined],
  ["another conversation under the same PID", 2, { status: "busy", sessionId: "other" }, undefined],
  ["a status of a later release", 2, { status: "dreaming" }, undefined],
])("reads Claude Code's status file after %s", (_, length, file, type) => {
  const { status } = observe("claude", sampleLines("claude-transcript.jsonl").slice(0, length), file);
  expect(status).toEqual(type && { type, at: LATER, source: "status file" });
});

test("a grant leaves Copilot CLI waiting while another request is open", () => {
  const entry = (type, requestId) => JSON.stringify({ type, data: { requestId }, timestamp: LATER });
  const lines = [entry("permission.requested", 1), entry("permission.requested", 2), entry("permission.completed", 1)];
  expect(observe("copilot", lines).status).toBeUndefined();
  expect(observe("copilot", [...lines, entry("permission.completed", 2)]).status.type).toBe("working");
});

test("reads only the end of a transcript, and passes over torn lines", () => {
  const lines = sampleLines("codex-transcript.jsonl").slice(0, 9);
  expect(observe("codex", [...lines, "null", '{"type":"event_'])).toEqual({
    status: { type: "interrupted", at: Date.parse(JSON.parse(lines[8]).timestamp), source: "transcript" },
    lastWriteAt: expect.any(Number),
  });
  expect(observe("codex", [...lines, "x".repeat(200_000)]).status).toBeUndefined();
});

test.each(AGENTS)("$title has nothing to say of a missing file, a folder or a FIFO", (agent) => {
  const home = scratchFolder();
  execFileSync("mkfifo", [join(home, "fifo")]);
  for (const transcriptPath of [undefined, join(home, "none"), home, join(home, "fifo"), "/a\0b"]) {
    expect(agent.observe({ id: "id", home, transcriptPath }, null)).toEqual({});
  }
});

test("a compaction is no turn, while it runs or afterwards", () => {
  const claude = sampleLines("claude-transcript.jsonl").slice(0, 6);
  expect(observe("claude", claude, { status: "busy", promptedAt: 1 }).status.type).toBe("done");
  expect(observe("claude", claude, { status: "busy", promptedAt: LATER }).status.type).toBe("working");

  const codex = sampleLines("codex-transcript.jsonl").slice(0, 5);
  const event = (type) => JSON.stringify({ timestamp: LATER, type: "event_msg", payload: { type, root_turn_id: "t" } });
  const compaction = [event("task_started"), '{"type":"compacted"}', event("task_complete")];
  for (const length of [1, 3])
    expect(observe("codex", [...codex, ...compaction.slice(0, length)]).status).toEqual(observe("codex", codex).status);
});

test.each(["codex", "gemini", "copilot"])("finds the error of a failed turn in a real %s transcript", (kind) => {
  expect(observe(kind, sampleLines(`${kind}-transcript.jsonl`)).failure).toContain("The mock refuses.");
});

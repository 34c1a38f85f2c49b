// Agents change their formats without notice. Whatever one field becomes, a reader gives a usable answer or none.
import { scratchFolder } from "@lifesign/testkit";
import { withEachFieldDamaged } from "@lifesign/testkit/damage";
import { expect, test } from "vitest";
import { AGENTS, AgentError, agentNamed } from "../src/index.js";
import { parseLine } from "../src/json-lines.js";
import { put, sampleHooks, sampleLines } from "./samples.js";

const entriesOf = (name) => sampleLines(name).map((line) => JSON.parse(line));
const isText = (value) => typeof value === "string";
const isCount = (value) => Number.isSafeInteger(value) && value >= 0;
const isAbsentOr = (check, values) => values.every((value) => value === undefined || check(value));

/** The first few damaged inputs that the reader throws on, or for which `isUsable` is false. */
function mishandled(samples, isUsable) {
  const found = [];
  for (const sample of samples) {
    for (const input of withEachFieldDamaged(sample)) {
      try {
        if (!isUsable(input)) found.push(JSON.stringify(input).slice(0, 500));
      } catch (error) {
        if (!(error instanceof AgentError)) found.push(`${error.stack}: ${JSON.stringify(input).slice(0, 500)}`);
      }
    }
  }
  return found.slice(0, 3);
}

test.for(AGENTS)("a damaged hook payload of $title is refused, ignored or read as a well-formed event", (agent) => {
  const problems = sampleHooks(agent.kind).flatMap(({ payload, event: name }) =>
    mishandled([payload], (damaged) => {
      const event = agent.parseHook(damaged, { env: {}, event: name });
      if (!event) return true;
      const { type, conversationId, turnId, childId, prompt, detail, message, cwd, transcriptPath, question } = event;
      return (
        [type, conversationId].every(isText) &&
        isAbsentOr(isText, [turnId, childId, prompt, detail, message, cwd, transcriptPath, question?.text]) &&
        isAbsentOr(isCount, [event.at, event.pid, event.outstanding])
      );
    }),
  );
  expect(problems.slice(0, 3)).toEqual([]);
});

const WITH_TRANSCRIPTS = ["claude", "codex", "gemini", "copilot", "pi", "qwen"];

test.for(WITH_TRANSCRIPTS)("a damaged entry in a transcript of %s gives only messages that are text", (kind) => {
  const { messagesOf } = agentNamed(kind).transcript;
  const isUsable = (entry) =>
    messagesOf(parseLine(JSON.stringify(entry))).every(({ text, id }) => isText(text) && isAbsentOr(isText, [id]));
  expect(mishandled(entriesOf(`${kind}-transcript.jsonl`), isUsable)).toEqual([]);
});

function isWellFormed({ status, lastMessage, failure, question, title, turnEndedAt }) {
  return (
    isAbsentOr(isCount, [status?.at, lastMessage?.at, turnEndedAt]) &&
    isAbsentOr(isText, [status?.type, lastMessage?.text, failure, question?.text, title])
  );
}

test.for(WITH_TRANSCRIPTS)("a damaged entry in a transcript of %s gives a well-formed status or none", (kind) => {
  const home = scratchFolder();
  const isUsable = (entry) => {
    const transcriptPath = put(home, "session-state/id/events.jsonl", `${JSON.stringify(entry)}\n`);
    return isWellFormed(agentNamed(kind).observe({ id: "id", home, transcriptPath }, 44, { withoutHooks: true }));
  };
  expect(mishandled(entriesOf(`${kind}-transcript.jsonl`), isUsable)).toEqual([]);
});

test("a damaged status file of Claude Code gives a well-formed status or none", () => {
  const home = scratchFolder();
  const sample = {
    pid: 44,
    sessionId: "id",
    name: "shop",
    status: "waiting",
    waitingFor: "x",
    statusUpdatedAt: 1.8e12,
  };
  const isUsable = (file) => {
    put(home, "sessions/44.json", JSON.stringify(file));
    return isWellFormed(agentNamed("claude").observe({ id: "id", home }, 44));
  };
  expect(mishandled([sample], isUsable)).toEqual([]);
});

const CLAUDE_ANSWER = {
  type: "assistant",
  sessionId: "main",
  timestamp: "2026-03-01T10:00:00Z",
  message: { id: "msg_1", model: "m", usage: { input_tokens: 100, output_tokens: 7, cache_read_input_tokens: 50 } },
};

test.for([
  ["claude", [CLAUDE_ANSWER]],
  ["codex", entriesOf("codex-usage.jsonl")],
  ["gemini", entriesOf("gemini-usage.jsonl")],
  ["copilot", entriesOf("copilot-usage.jsonl")],
])("damaged records of the tokens that %s used give only whole counts", async ([kind, entries]) => {
  const lines = [...entries, ...entries.flatMap((entry) => [...withEachFieldDamaged(entry)])]
    .map((entry) => JSON.stringify(entry))
    .filter((line) => line.length < 10_000);
  const path = put(scratchFolder(), "id/events.jsonl", `${lines.join("\n")}\n`);
  const calls = [];
  for await (const batch of agentNamed(kind).usage.read(path, undefined)) calls.push(...batch.calls);
  const isUsable = ({ id, model, conversationId, at, input, output, cacheRead, cacheWrite }) =>
    [id, model, conversationId].every(isText) && [at, input, output, cacheRead, cacheWrite].every(isCount);
  expect(calls.length).toBeGreaterThan(0);
  expect(calls.filter((call) => !isUsable(call))).toEqual([]);
});

import { expect, test } from "vitest";
import { lastMessageOf, mergeEvent, questionAsked, reconcile, statusOf } from "../src/index.js";

const RECORD = { startedAt: 0, process: null, state: "running", ending: null };
const ALIVE = { verdict: "alive", paused: false, verified: true };

/** The events happen 10 s apart. */
function agentAfter(events, files = {}) {
  const stamped = events.map((event, index) => ({
    at: (index + 1) * 10_000,
    ...(event.type ? event : { type: event }),
  }));
  return { status: statusOf(stamped.reduce(mergeEvent, undefined)), ...files };
}
const verdictAfter = (events, files?) =>
  reconcile(RECORD, { now: 1e6, process: ALIVE, agent: agentAfter(events, files) }).verdict;
const asks = (text, more = {}) => ({ type: "waiting", question: { kind: "command", text }, ...more });

test.each([
  [["prompt"], "working", undefined],
  [["prompt", "done"], "done", "finished"],
  [["prompt", "failed"], "done", "failed"],
  [["prompt", "failed", "done"], "done", "failed"],
  [["prompt", "failed", "seen"], "idle", "failed"],
  [["prompt", "failed", "prompt"], "working", undefined],
  [["prompt", "interrupted"], "idle", "interrupted"],
  [["done", "seen", "done"], "done", "finished"],
  [["done", "done", "seen", "alive"], "idle", "finished"],
])("after %j it is %s, and its turn %s", (events, activity, turnOutcome) => {
  expect(verdictAfter(events)).toMatchObject({ activity, turnOutcome });
});

test("an error in the transcript makes a turn that was reported as finished a failed one", () => {
  const files = { observed: { type: "done", at: 15_000, source: "transcript" }, failure: "400" };
  expect(verdictAfter(["prompt", "done"], files)).toMatchObject({ turnOutcome: "failed", activitySince: 20_000 });
});

test("a compaction after a turn that was seen brings no new done", () => {
  const files = { observed: { type: "done", at: 90_000, source: "status file" }, turnEndedAt: 5_000 };
  expect(verdictAfter(["seen"], files).activity).toBe("idle");
});

test("a reminder keeps the question, and the same question asked again is another", () => {
  const first = questionAsked(agentAfter([asks("make\nrm -r out")]));
  expect(first.text).toBe("make ⏎ rm -r out");
  expect(questionAsked(agentAfter([asks("make\nrm -r out"), { type: "waiting", reminder: true }]))).toEqual(first);
  expect(questionAsked(agentAfter([asks("make\nrm -r out"), asks("make\nrm -r out")])).id).not.toBe(first.id);
});

test("of several open requests, none passes for the one on the screen", () => {
  expect(questionAsked(agentAfter([asks("ls", { childId: "a" }), asks("rm x")])).text).toBe("2 requests: ls | rm x");
});

test("a long answer keeps its start and its end, however often it is bounded", () => {
  const bounded = (message) => lastMessageOf(agentAfter([{ type: "done", message }]));
  const once = bounded(`Two tests fail.\n${"🦭".repeat(50_000)} Shall I revert?`);
  expect([...once]).toHaveLength(1_000);
  expect(once).toMatch(/^Two tests fail\. 🦭+…🦭+ Shall I revert\?$/u);
  expect(bounded(once)).toBe(once);
});

import { expect, test } from "vitest";
import { planPolicies } from "../src/index.js";

const NOW = 1_000_000;
const waiting = (id, needsAfterReboot, rest) => ({
  id,
  queue: null,
  phase: "waiting",
  after: [],
  notBefore: NOW,
  needsAfterReboot,
  ...rest,
});
const plan = (...jobs) => planPolicies({ jobs, queues: new Map() }, NOW);
const ended = (outcome, rest) => ({ phase: "ended", outcome, hasReadinessCheck: false, mayComeBack: true, ...rest });

test.for([
  ["was lost", ended("lost"), "revive"],
  ["was killed at the shutdown", ended("killed"), "revive"],
  ["is a server that exited with 0", ended("succeeded", { hasReadinessCheck: true }), "revive"],
  ["is a step that succeeded", ended("succeeded"), "start"],
  ["was stopped on request", ended("stopped"), "start"],
  ["has failed since the reboot", ended("failed", { mayComeBack: false }), "start"],
  ["is not ready yet", { phase: "begun", isReady: false, readyBy: NOW + 1 }, "hold"],
  ["is ready", { phase: "begun", isReady: true, readyBy: NOW + 1 }, "start"],
  ["has run out of time", { phase: "begun", isReady: false, readyBy: NOW }, "start"],
])("after a reboot, a service whose need %s", ([, need, expected]) => {
  const { start, revive, hold } = plan(waiting("api", [{ id: "r", name: "redis", ...need }]));
  expect({ start, revive, hold }).toEqual({
    start: expected === "start" ? ["api"] : [],
    revive: expected === "revive" ? ["r"] : undefined,
    hold: expected === "start" ? undefined : [{ id: "api", need: "redis" }],
  });
});

test("a service that waits for a change to its files comes back only if another needs it", () => {
  const watcher = waiting("db", [], { notBefore: null, awaitsChange: true });
  expect(plan(watcher).start).toEqual([]);
  expect(plan(watcher, waiting("api", [{ id: "db", name: "db", phase: "waiting" }])).start).toEqual(["db"]);
});

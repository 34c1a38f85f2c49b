// The planner sets waiting jobs aside. These tests change them behind its back, through another monitor.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { isAlive, until } from "@lifesign/testkit";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { openMonitor } from "../src/index.js";
import { QueueOrder } from "../src/policies/queue-order.js";
import { attend, openPolicyWorld } from "./policy-world.js";

const GATE = "until [ -e go ]; do sleep 0.02; done";

function withPlanner() {
  const opened = openPolicyWorld();
  const planner = openMonitor({ home: opened.world.home, env: opened.world.env });
  onTestFinished(() => planner.close());
  const states = async () => (await opened.monitor.list({ all: true })).sessions.map((one) => one.outcome ?? one.state);
  return { ...opened, planner, states };
}

test("a backlog keeps its order through cancellations, removals and later jobs of any priority", async () => {
  const { monitor, planner, run, lines } = withPlanner();
  const add = (word, options) => run(`echo ${word} >> order`, { queue: "q", ...options });
  await run(GATE, { queue: "q" });
  const jobs = [];
  for (const word of "abcdef") jobs.push(await add(word));
  await planner.applyPolicies();
  for (const { id } of [jobs[0], jobs[1], jobs[3]]) await monitor.stop(id);
  await monitor.remove(jobs[1].id);
  await add("low", { priority: -1 });
  await add("high", { priority: 1 });
  await planner.applyPolicies();
  await add("g");
  await run("touch go");
  attend(planner);
  await monitor.waitForQueue("q", {});
  expect(lines("order")).toEqual(["high", "c", "e", "f", "g", "low"]);
});

test("one round fills a raised limit, even if the head was cancelled meanwhile", async () => {
  const { monitor, planner, run, states } = withPlanner();
  await monitor.setQueue("q", { paused: true });
  const jobs = [];
  for (let count = 0; count < 6; count++) jobs.push(await run(GATE, { queue: "q" }));
  await planner.applyPolicies();
  for (const { id } of jobs.slice(0, 2)) await monitor.stop(id);
  await monitor.setQueue("q", { paused: false, limit: 3 });
  await planner.applyPolicies();
  expect((await states()).sort()).toEqual(["queued", "running", "running", "running", "stopped", "stopped"]);
});

test.for([
  ["starts the next link", 0, ["queued", "queued", "running", "succeeded"]],
  ["calls off the whole chain", 1, ["failed", "not-started", "not-started", "not-started"]],
])("the round that finds the end of a chain's head %s", async ([, code, expected]) => {
  const { monitor, planner, run } = withPlanner();
  const chain = [await run(`${GATE}; exit ${code}`)];
  while (chain.length < 4) chain.push(await run("sleep 600", { after: [chain.at(-1).id] }));
  await planner.applyPolicies();
  await run("touch go");
  await until("the head's keeper to end", () => !isAlive(chain[0].keeperPid));
  await planner.applyPolicies();
  // The history shows what the planner stored, whereas a listing would work it out by itself.
  const stored = () =>
    chain.map(({ id }) => monitor.events({ sessionId: id }).at(-1).data).map((data) => data.outcome ?? data.state);
  expect(stored().sort()).toEqual(expected);
});

test("after the loss of the database, the backlog that was lost does not hold up the next", async () => {
  const { world, monitor, planner, run, lines } = withPlanner();
  await monitor.setQueue("q", { paused: true });
  for (const word of "abc") await run(`echo ${word} >> order`, { queue: "q" });
  await planner.applyPolicies();
  for (const suffix of ["", "-wal", "-shm"]) rmSync(join(world.home, `lifesign.db${suffix}`));
  await world.ok("ls");
  for (const word of "def") await run(`echo ${word} >> order`, { queue: "q" });
  await monitor.setQueue("q", { paused: false });
  attend(planner);
  await monitor.waitForQueue("q", {});
  expect(lines("order")).toEqual(["d", "e", "f"]);
});

test("a queue's order is that of a stable sort by priority and age", () => {
  const job = fc.record({ priority: fc.integer({ min: -1, max: 1 }), createdAt: fc.nat(3), removed: fc.boolean() });
  const property = fc.property(fc.array(job), (drawn) => {
    const jobs = drawn.map((one, index) => ({ ...one, id: String(index) }));
    const order = new QueueOrder();
    for (const one of jobs) order.add("q", one, one.priority);
    for (const { id } of jobs.filter(({ removed }) => removed)) order.remove(id);
    const sorted = jobs
      .filter(({ removed }) => !removed)
      .sort((a, b) => b.priority - a.priority || a.createdAt - b.createdAt);
    expect(order.head("q", jobs.length)).toEqual(sorted.map(({ id }) => id));
  });
  fc.assert(property, { seed: 1 });
});

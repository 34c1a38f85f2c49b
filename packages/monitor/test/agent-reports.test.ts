import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createProbe } from "@lifesign/probe";
import { expect, test } from "vitest";
import { findReporter } from "../src/backends/agent/reporter.js";
import { receiveHook } from "../src/index.js";
import { setUp } from "./fixtures.js";

test("a report without a session id does not land on a session that has one", async () => {
  const { monitor } = setUp();
  const report = (status, conversationId) => monitor.report({ status, conversationId, pid: process.pid, env: {} });
  const own = await report("working");
  const task = await report("working", "task");
  expect((await report("done")).id).toBe(own.id);
  expect((await monitor.show(task.id)).activity).toBe("working");
});

test("a tool's sessions do not close each other, whatever kind it says it is", async () => {
  const { monitor } = setUp();
  for (const conversationId of ["a", "b"])
    await monitor.report({ status: "working", agent: "claude", conversationId, pid: process.pid, env: {} });
  expect((await monitor.list()).sessions.map(({ activity }) => activity)).toEqual(["working", "working"]);
});

test("the process that adopts a dead agent's hook is not taken for the agent", () => {
  const reporterUnder = (name) => {
    const ancestors = ["sh", name].map((name, index) => ({ name, identity: { pid: 900 - index } }));
    const probe = { describe: ({ pid }) => ({ name: ancestors[900 - pid].name, command: [] }) };
    return findReporter(probe, ancestors, { agent: { recognise: () => undefined } })?.identity.pid;
  };
  expect(["systemd", "tini", "Relay(12)", "my-agent"].map(reporterUnder)).toEqual([
    undefined,
    undefined,
    undefined,
    899,
  ]);
});

test("a hook leaves a long spool to a reader", async () => {
  const { world, monitor } = setUp();
  const folder = join(world.home, "spool");
  mkdirSync(folder, { recursive: true });
  const reporter = {
    ...{ kind: null, process: null, home: null, transcriptPath: null, cwd: null, pane: null },
    ...{ manyConversations: false, detached: false },
  };
  for (let at = 1; at <= 100; at++) {
    const delivery = { conversationId: "old", event: { type: "progress", at }, reporter, command: null, name: null };
    writeFileSync(join(folder, `${at}.json`), JSON.stringify({ version: 1, ...delivery, job: null }));
  }
  const payload = JSON.stringify({ hook_event_name: "Stop", session_id: "new", cwd: world.folder });
  const probe = Object.assign(createProbe(), { ancestors: () => [] });
  await receiveHook({ agent: "claude", home: world.home, env: world.env, probe, read: async () => payload });
  expect(readdirSync(folder)).toHaveLength(40);
  expect((await monitor.list()).sessions).toHaveLength(2);
  expect(readdirSync(folder)).toEqual([]);
});

test("a script that is PID 1 can report, but is not given the hooks that it adopts", () => {
  const probe = { describe: () => ({ name: "entry.sh", command: ["/bin/sh", "entry.sh"] }) };
  expect(findReporter(probe, [{ name: "entry.sh", identity: { pid: 1 } }], {})?.identity.pid).toBe(1);
  const other = { describe: () => ({ name: "sleep", command: ["sleep"] }) };
  const agent = { recognise: () => undefined };
  expect(findReporter(other, [{ name: "sleep", identity: { pid: 1 } }], { agent })).toBeUndefined();
});

test("a spooled event that cannot be used is kept, and diagnose says so", async () => {
  const { world, monitor } = setUp();
  mkdirSync(join(world.home, "spool"), { recursive: true });
  writeFileSync(join(world.home, "spool", "1.json"), "{");
  const check = (await monitor.diagnose()).find(({ name }) => name === "hook spool");
  expect(check).toMatchObject({ status: "warning", detail: expect.stringContaining("could not be used: 1") });
});

test("diagnose looks for agents' hooks in the environment that the monitor was given", async () => {
  const { world, monitor } = setUp();
  mkdirSync(join(world.env.HOME, ".claude", "settings.json"), { recursive: true });
  const { detail } = (await monitor.diagnose()).find(({ name }) => name === "claude");
  expect(detail).toContain(`cannot read ${world.env.HOME}`);
});

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { StandInAgent, World } from "@lifesign/testkit";
import { expect, test } from "vitest";

test("ls --state takes the outcomes that its STATE column shows", async () => {
  const world = new World();
  for (const [name, script] of Object.entries({ good: "true", bad: "false", web: "exec sleep 60" }))
    await world.run(script, "--name", name);
  await world.cli(["wait", "good", "bad"]);
  const names = async (states) => (await world.json("ls", "--state", states)).sessions.map(({ name }) => name).sort();
  expect(await names("failed")).toEqual(["bad"]);
  expect(await names("running,succeeded")).toEqual(["good", "web"]);
  expect(await names("ended,failed")).toEqual(["bad", "good"]);
});

test.for(["-t", "-tf"])("logs %s gives each line once, finished or not", async (flags) => {
  const world = new World();
  const id = await world.run(String.raw`printf 'one\n10%%\r100%%\nlast'`);
  const { startedAt } = await world.json("wait", id);
  const lines = (await world.ok("logs", id, flags))
    .trimEnd()
    .split("\n")
    .map((line) => line.split(" "));
  expect(lines.map(([, text]) => text)).toEqual(["one", "100%", "last"]);
  for (const [time] of lines) expect(Math.abs(Date.parse(time) - Date.parse(startedAt))).toBeLessThan(60_000);
});

test("a paused queue's job shows no empty evidence, and runs once the queue continues", async () => {
  const world = new World();
  await world.ok("queue", "builds", "--pause");
  const id = await world.run("true", "--queue", "builds");
  expect(await world.ok("show", id)).not.toContain("Evidence");
  await world.ok("queue", "builds", "--continue");
  expect(await world.json("wait", id)).toMatchObject({ outcome: "succeeded" });
});

test("show wraps its reason between words, and never a command", async () => {
  const world = new World({ COLUMNS: "45" });
  const line = "true one two three four five six seven eight nine ten";
  const id = (await world.ok("run", "--shell", "--", line)).trim();
  const { reason } = await world.json("wait", id);
  const shown = await world.ok("show", id);
  const rows = /^reason {4}(.*(?:\n {10}.*)+)/m.exec(shown)[1].split(/\n {10}/);
  expect(rows.join(" ")).toBe(reason);
  expect(rows.filter((row) => row.length > 35)).toEqual([]);
  expect(shown).toContain(line);
});

test("a command that does not fit its session says what does", async () => {
  const world = new World();
  const agent = new StandInAgent(world).start();
  await agent.fire("UserPromptSubmit");
  const { id } = await world.reaches(agent.conversationId, { activity: "working" });
  const told = async (...args) => (await world.cli(args)).stderr;
  expect(await told("show", "claude")).toContain(`Give an id, such as ${id}.`);
  expect(await told("ack", id)).toContain("no finished turn to mark as seen: it is working.");
  await world.ok("pause", await world.run("exec sleep 60", "--name", "build"));
  expect(await told("resume", "build")).toContain("`lifesign continue`");
});

test("doctor asks for the approval that hooks lack, and not for another setup", async () => {
  const world = new World();
  mkdirSync(join(world.folder, ".codex"));
  await world.ok("setup", "codex");
  const { detail } = (await world.json("doctor")).checks.find(({ name }) => name === "codex");
  expect(detail).toContain("approve");
  expect(detail).not.toContain("lifesign setup");
});

test("a state folder that is a file leads to doctor, which names the fault", async () => {
  const world = new World();
  writeFileSync(world.home, "");
  expect(await world.cli(["ls"])).toMatchObject({ code: 1, stderr: expect.stringContaining("`lifesign doctor`") });
  expect((await world.cli(["doctor"])).stdout).toContain("is not a folder");
});

test("the table has a restarted job once, and says what it leaves out", async () => {
  const world = new World();
  const first = await world.run("exec sleep 60", "--name", "web");
  const second = (await world.ok("restart", "web")).trim();
  const { stdout, stderr } = await world.cli(["ls"]);
  expect(stdout.match(/^[0-9a-f]{12}/gm)).toEqual([second]);
  expect(stderr).toContain("1 earlier run");
  for (const flag of ["--all", "--json", "--state=ended"]) expect(await world.ok("ls", flag)).toContain(first);
});

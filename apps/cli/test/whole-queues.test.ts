import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { World } from "@lifesign/testkit";
import { expect, test } from "vitest";

const linesOf = (text) => text.split("\n").slice(0, -1);
const linesIn = (world, name) => linesOf(readFileSync(join(world.folder, name), "utf8"));
const each = (world, input, ...args) => world.cli(["run", "--each", "-", ...args], { input });

test("a queue is waited for, counted and read as a whole, and only what failed runs again, once", async () => {
  const world = new World();
  await world.run("exit 9", "--name", "outside");
  const script = "echo {} >> runs; echo did {}; [ -e fixed ] || exit {}";
  await each(world, "0\n3\n0\n4\n", "--queue", "q", "--name", "task", "--shell", "--", script);
  const waited = await world.cli(["wait", "--queue", "q"]);
  expect(waited.code).toBe(3);
  expect(linesOf(waited.stdout)).toEqual([
    "q: 2 succeeded, 2 failed.",
    expect.stringMatching(/task-2 .* exit 3$/),
    expect.stringMatching(/task-4 .* exit 4$/),
  ]);
  expect(await world.json("queue")).toMatchObject({ queues: [{ name: "q", succeeded: 2, failed: 2, queued: 0 }] });
  expect((await world.json("ls", "--queue", "q")).sessions).toHaveLength(4);
  expect(await world.ok("logs", "--queue", "q")).toBe(
    "task-1 | did 0\ntask-2 | did 3\ntask-3 | did 0\ntask-4 | did 4\n",
  );

  writeFileSync(join(world.folder, "fixed"), "");
  const rivals = await Promise.all([1, 2].map(() => world.json("restart", "--failed", "--queue", "q")));
  expect(rivals.flatMap(({ restarted }) => restarted)).toHaveLength(2);
  expect(await world.ok("wait", "--queue", "q")).toBe("q: 4 succeeded, 0 failed.\n");
  expect(linesIn(world, "runs")).toEqual(["0", "3", "0", "4", "3", "4"]);
  expect(await world.json("show", "outside")).toMatchObject({ openFailure: true });
});

test("each line reaches its job as one argument, and never as shell code", async () => {
  const world = new World();
  const item = ` a  'b' "c" $(touch hit) $& * {}`;
  const input = `\ufeff${item}\r\n\r\n`;
  await each(world, input, "--", "printf", "<%s>\\n", "{}", "x{}");
  await each(world, input, "--", "printf", "<%s>\\n");
  await each(world, input, "--shell", "--", `printf '<%s>\\n' {} "{}" '{}' "$(printf %s {})"`);
  await each(world, "20", "--shell", "--", "echo $(({} + 1))");
  await world.ok("wait", "--queue", "default");
  const printed = linesOf(await world.ok("logs", "--queue", "default", "--json")).map((line) => JSON.parse(line).text);
  expect(printed).toEqual([`<${item}>`, `<x${item}>`, ...Array(5).fill(`<${item}>`), "21"]);
  expect(existsSync(join(world.folder, "hit"))).toBe(false);
});

test("a list that cannot be queued whole is not queued at all", async () => {
  const world = new World();
  await world.run("exec sleep 60", "--name", "job-b");
  const refusals = [
    ["a\nb\n", ["--name", "job-{}"], 'has the name "job-b"'],
    ["a\n".repeat(10_001), [], "more than 10000 items"],
    [`a\n${"b".repeat(200_000)}\n`, [], "item 2 is longer"],
    [Buffer.from("a\ncaf\xe9\n", "latin1"), [], "not UTF-8"],
    ["\n", [], "has no lines"],
  ];
  for (const [input, flags, message] of refusals) {
    const { code, stderr } = await each(world, input, ...flags, "--", "true");
    expect(stderr).toContain(message);
    expect(code).not.toBe(0);
  }
  expect((await world.json("ls")).sessions).toHaveLength(1);
  expect(readdirSync(join(world.home, "pending"))).toEqual([]);
});

test("stop --queue leaves other jobs, and a wait tells a timeout and a mistyped name from success", async () => {
  const world = new World();
  await world.run("exec sleep 60", "--name", "other");
  await each(world, "60\n61\n", "--queue", "q", "--", "sleep");
  expect(await world.cli(["wait", "--queue", "q", "--timeout", "100ms"])).toMatchObject({ code: 124 });
  expect(await world.cli(["wait", "--queue", "typo"])).toMatchObject({ code: 125, stdout: "" });
  expect(await world.cli(["stop", "--queue", "q"])).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("Called off"),
  });
  expect(await world.ok("wait", "--queue", "q")).toBe("q: 0 succeeded, 0 failed, 2 stopped.\n");
  expect(await world.json("show", "other")).toMatchObject({ state: "running" });
});

test("restart takes several refs, restarts a job that is named twice once, and goes on past a refusal", async () => {
  const world = new World();
  const a = await world.run("exec sleep 60", "--name", "a");
  const b = await world.run("exec sleep 60", "--name", "b");
  const { code, stdout } = await world.cli(["restart", "a", "nobody", a, "b", "--json"]);
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    restarted: [{ restartOf: a }, { restartOf: b }],
    failed: [{ ref: "nobody", code: "SESSION_NOT_FOUND" }],
  });
});

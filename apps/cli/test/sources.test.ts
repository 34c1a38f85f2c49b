import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isAlive, needs, startProcess, World } from "@lifesign/testkit";
import { expect, test } from "vitest";

test("a screen session is tracked, read, kept from a second start and stopped", async (context) => {
  needs(context, "screen", "linux");
  const world = new World();
  world.env.SCREENDIR = join(world.folder, "screens");
  mkdirSync(world.env.SCREENDIR, { mode: 0o700 });
  const script = "trap 'echo $$ > got.pid' USR1; echo hello > job.log; echo $$ > job.pid; while :; do sleep 0.05; done";
  execFileSync("screen", ["-dmS", "job", "sh", "-c", script], { env: world.env, cwd: world.folder, stdio: "ignore" });
  const pid = await world.pidIn("job.pid");
  const session = await world.json("track", "--screen", "job", "--log", "job.log", "--key", "pull-7");
  expect(session).toMatchObject({ state: "running", key: "pull-7", source: { type: "screen", name: "job" } });
  expect(await world.ok("logs", "job")).toBe("hello\n");
  expect(await world.cli(["logs", "job", "--since", "1m"])).toMatchObject({ code: 2 });
  expect(await world.cli(["logs", "job", "--timestamps"])).toMatchObject({ code: 2, stdout: "" });
  expect((await world.json("signal", "job", "CONT", "--tree")).pids).not.toContain(session.pid);
  expect(await world.json("signal", "job", "USR1")).toMatchObject({ pids: [pid] });
  expect(await world.pidIn("got.pid")).toBe(pid);
  const second = await world.cli(["run", "--key", "pull-7", "--", "true"]);
  expect(second).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining(`${session.id} (running)`) });
  expect(await world.json("stop", "job")).toMatchObject({ verdict: "stopped", session: { outcome: "stopped" } });
  expect(isAlive(pid)).toBe(false);
});

test("track wants exactly one thing to watch, and says when it is not there yet", async () => {
  const world = new World();
  for (const flags of [[], ["--pidfile", "a", "--pid", "1"]])
    expect((await world.cli(["track", ...flags])).code).toBe(2);
  const early = await world.cli(["track", "--pidfile", "app.pid"]);
  expect(early).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^\w+\n$/),
    stderr: expect.stringContaining("not been seen yet"),
  });
});

test("mirror lists a store, and prune --force removes what it has lost", async () => {
  const world = new World();
  const path = join(world.folder, "sessions.json");
  const sessions = Object.fromEntries(Array.from({ length: 10 }, (_, n) => [`task\x1b[${n}m`, {}]));
  writeFileSync(path, JSON.stringify({ version: 1, sessions }));
  const table = await world.ok("mirror", "hive-mind", "--path", path);
  expect([table.match(/hive-mind:task.*unknown/g).length, table.includes("\x1b")]).toEqual([10, false]);
  writeFileSync(path, JSON.stringify({ version: 1, sessions: {} }));
  expect(await world.cli(["prune"])).toMatchObject({ code: 0, stderr: expect.stringContaining("prune --force") });
  expect((await world.json("prune", "--force")).removed).toHaveLength(10);
});

test("a tracked session does not hide a live job, or take a name that is held", async () => {
  const world = new World();
  const id = await world.run("exec sleep 600", "--name", "web");
  const pid = String(startProcess("sleep", ["600"]).pid);
  const refusal = { code: 1, stderr: expect.stringContaining('has the name "') };
  expect(await world.cli(["track", "--pid", pid, "--name", "web"])).toMatchObject(refusal);
  expect(await world.cli(["track", "--pidfile", "web.pid"])).toMatchObject(refusal);
  await world.ok("stop", id);
  await world.ok("track", "--pid", pid, "--name", "web");
  expect(await world.cli(["track", "--pid", pid, "--name", "web"])).toMatchObject(refusal);
});

import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { killProcess, until, World } from "@lifesign/testkit";
import { expect, test } from "vitest";

test("a job that dies before it is ready fails the command, with its last lines as text", async () => {
  const result = await new World().cli([
    "run",
    "--ready-log",
    "listening",
    "--",
    "sh",
    "-c",
    "printf '\\033]0;x\\007bad config\\n'; exit 9",
  ]);
  expect(result).toMatchObject({ code: 1, stdout: "" });
  expect(result.stderr).toMatch(
    /^lifesign: Job \w+ ended before it was ready\. It exited with code 9\.\n {2}bad config\n$/,
  );
});

test("a live name is refused, or with --if-not-running gives its id", async () => {
  const world = new World();
  const id = await world.run("echo listening; exec sleep 60", "--name", "web", "--ready-log", "listening");
  expect(await world.cli(["run", "--name", "web", "--", "true"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(id),
  });
  expect(await world.run("true", "--name", "web", "--if-not-running")).toBe(id);
  expect(await world.ok("ls", "--wide")).toMatch(/CPU +MEMORY.*\n.*web +running +\d+% +[\d.]+ [kM]B/);
});

test("wait gives the first failure of several, and never 0 for a condition that was not met", async () => {
  const world = new World();
  const [good, bad, slow] = await Promise.all(
    ["true", "exit 4", "echo up; exec sleep 60"].map((script) => world.run(script)),
  );
  const codeOf = async (...args) => (await world.cli(["wait", ...args])).code;
  const calls = [
    [good, bad],
    [slow, bad, "--any"],
    [slow, "--for", "log:^up$"],
    [good, "--for", "log:never"],
    [slow, "--for", "soon"],
  ];
  expect(await Promise.all(calls.map((args) => codeOf(...args)))).toEqual([4, 4, 0, 125, 125]);
});

test("policies start the daemon, pause and say so when it is killed, and go on when it is back", async () => {
  const world = new World();
  const first = await world.run("until [ -e go ]; do sleep 0.05; done", "--queue", "q");
  const second = await world.run("touch ran", "--queue", "q");
  await world.reaches(first, { state: "running" });
  await killProcess((await world.json("daemon", "status")).pid);
  writeFileSync(join(world.folder, "go"), "");
  await world.ok("wait", first);
  const { sessions, warnings } = await world.json("ls");
  expect(sessions[0]).toMatchObject({
    id: second,
    state: "queued",
    reason: expect.stringContaining("daemon is not running"),
  });
  expect(warnings).toEqual([expect.stringContaining("paused")]);
  await world.ok("daemon", "start");
  await until("the second job to run", () => existsSync(join(world.folder, "ran")));
  expect(await world.cli(["run", "--follow", "--after", second, "--", "sh", "-c", "echo late; exit 3"])).toMatchObject({
    code: 3,
    stdout: "late\n",
  });
});

test("the end of an attempt names the next, and the name still leads to the last output", async () => {
  const world = new World();
  const flags = ["--name", "flaky", "--restart", "on-failure", "--restart-delay", "1h"];
  const followed = await world.cli(["run", "--follow", ...flags, "--shell", "--", "echo cause; exit 1"]);
  const { id, restartOf } = await world.json("show", "flaky");
  const named = { code: 1, stderr: expect.stringContaining(`The next attempt after ${restartOf} is ${id}.`) };
  expect([followed, await world.cli(["wait", restartOf])]).toMatchObject([named, named]);

  const unready = await world.cli(["run", ...flags.slice(2), "--ready-log", "up", "--", "false"]);
  expect(unready.stderr).toMatch(/Its restart policy goes on with \w+\./);

  const earlier = { code: 0, stdout: "cause\n", stderr: expect.stringContaining(`before it, ${restartOf}`) };
  expect(await world.cli(["logs", "flaky"])).toMatchObject(earlier);
  await world.ok("stop", "flaky");
  expect(await world.cli(["logs", "flaky"])).toMatchObject(earlier);
  expect(await world.ok("logs", id)).toBe("");
});

test("a queue is forgotten once it has its defaults again", async () => {
  const world = new World();
  await world.ok("queue", "buidls", "--pause");
  expect((await world.json("queue")).queues).toHaveLength(1);
  const defaults = {
    name: "buidls",
    limit: 1,
    paused: false,
    running: 0,
    queued: 0,
    succeeded: 0,
    failed: 0,
    stopped: 0,
  };
  expect(await world.json("queue", "buidls", "--continue")).toEqual({ queues: [defaults] });
  expect(await world.json("queue")).toEqual({ queues: [] });
});

test("a job that will not start says why: at once if what it follows has failed, and in `queue` if the daemon is down", async () => {
  const world = new World();
  await world.cli(["wait", await world.run("exit 1", "--name", "lint")]);
  expect((await world.cli(["run", "--after", "lint", "--", "true"])).stderr).toContain("not-started");
  expect((await world.cli(["run", "-f", "--after", "lint", "--", "true"])).stderr).not.toContain(": started.");
  for (const _ of [1, 2]) await world.run("exec sleep 600", "--queue", "builds");
  await world.ok("daemon", "stop");
  expect((await world.cli(["queue"])).stderr).toContain("The daemon is not running");
});

test("damaged queue settings are not passed off as a pause, and doctor names the file", async () => {
  const world = new World();
  await world.ok("queue", "builds", "--limit", "2");
  writeFileSync(join(world.home, "queues.json"), "junk");
  const { reason } = await world.json("show", await world.run("true", "--queue", "builds"));
  expect(reason).toContain("The settings of its queue builds cannot be read");
  expect(await world.cli(["doctor"])).toMatchObject({ code: 1, stdout: expect.stringContaining("queues.json") });
});

test("a wait for readiness that times out names the check that fails", async () => {
  const world = new World();
  await world.cli(["run", "--name", "web", "--ready-cmd", "exit 7", "--ready-timeout", "1ms", "--", "sleep", "600"]);
  const { stderr } = await world.cli(["wait", "web", "--for", "ready", "--timeout", "1ms"]);
  expect(stderr).toMatch(/timed out.*exited with (code )?7/);
});

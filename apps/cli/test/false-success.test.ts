import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { needs, until, World } from "@lifesign/testkit";
import { expect, onTestFinished, test } from "vitest";

const GRACEFUL = "trap 'exit 0' TERM; echo $$ > ready; sleep 60 & wait";

test("a job that is cut short through its keeper is no success to wait, --after or on-failure", async () => {
  const world = new World();
  const [step, server] = [
    await world.run(GRACEFUL),
    await world.run(GRACEFUL.replace("ready", "served"), "--restart", "on-failure"),
  ];
  const follower = await world.run("touch ran", "--after", step);
  await Promise.all([world.pidIn("ready"), world.pidIn("served")]);
  for (const id of [step, server]) process.kill((await world.json("show", id)).keeperPid, "SIGTERM");

  expect(await world.cli(["wait", step])).toMatchObject({ code: 1, stderr: expect.stringContaining("cut short") });
  expect(await world.json("show", step)).toMatchObject({ outcome: "killed", exitCode: 0, signal: null });
  await world.reaches(follower, { outcome: "not-started" });
  expect(existsSync(join(world.folder, "ran"))).toBe(false);
  await world.reaches((await world.reaches(server, { outcome: "killed" })).restartedAs, { state: "running" });
});

test("with --keep-children, a server that is killed after its launcher succeeded is killed", async (context) => {
  needs(context, "linux", "cc");
  const world = new World();
  const id = await world.run("setsid sleep 60 > /dev/null 2>&1 & echo $! > server", "--keep-children");
  const server = await world.pidIn("server");
  await until("the launcher to exit", async () => (await world.json("show", id)).reason.includes("has exited, but"));
  process.kill(server, "SIGKILL");
  expect(await world.cli(["wait", id])).toMatchObject({ code: 137 });
  expect(await world.json("show", id)).toMatchObject({ outcome: "killed", exitCode: null, signal: "SIGKILL" });
});

test("neither wait nor --follow exits with 0 for a job that timed out and then did", async () => {
  const world = new World();
  const followed = await world.cli(["run", "--name", "slow", "-f", "--timeout", "1s", "--", "sh", "-c", GRACEFUL]);
  expect(await world.json("show", "slow")).toMatchObject({ outcome: "timed-out", exitCode: 0 });
  expect([followed.code, (await world.cli(["wait", "slow"])).code]).toEqual([1, 1]);
});

test("--ready-http counts only an answer from the job's own address", async (context) => {
  needs(context, "linux");
  const world = new World();
  const stranger = createServer((_, response) => response.end()).listen(0, "127.0.0.1");
  onTestFinished(() => void stranger.close());
  await once(stranger, "listening");
  const { port } = stranger.address();
  const serve = `http.createServer((_, response) => response.end()).listen(${port}, "127.0.0.2")`;
  const runAt = (host, timeout) =>
    world.cli([
      "run",
      "--name",
      "web",
      "--ready-http",
      `http://${host}:${port}/`,
      "--ready-timeout",
      timeout,
      "--",
      process.execPath,
      "-e",
      serve,
    ]);

  expect(await runAt("127.0.0.1", "1s")).toMatchObject({ code: 1 });
  await until("the check to name the stranger's address", async () =>
    (await world.json("show", "web")).healthReason?.includes("at 127.0.0.1 is not one of its"),
  );
  await world.ok("stop", "web");
  expect(await runAt("127.0.0.2", "30s")).toMatchObject({ code: 0 });
});

import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openSupervisor } from "@lifesign/supervisor";
import { isAlive, killProcess, until } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { defaultHome, MonitorError, openMonitor } from "../src/index.js";
import { FOREVER, setUp } from "./fixtures.js";

test("a job gets its exact arguments, folder and environment", async () => {
  const { world, monitor, finish, printed } = setUp();
  const command = ["sh", "-c", 'printf "%s|" "$@" "$(pwd)" "$GREETING"', "sh", "a b", "", "$HOME;*"];
  const ended = await finish("", { command, env: { ...world.env, GREETING: "héllo" }, name: "args" });
  expect(await printed("args")).toBe(`a b||$HOME;*|${world.folder}|héllo|`);
  expect(await monitor.show(ended.id)).toMatchObject({ kind: "job", command, cwd: world.folder, droppedBytes: 0 });
});

test.for([
  ["exit 0", {}, { outcome: "succeeded", exitCode: 0, signal: null }],
  ["exit 137", {}, { outcome: "failed", exitCode: 137, signal: null }],
  ["kill -9 $$", {}, { outcome: "killed", exitCode: null, signal: "SIGKILL" }],
  [FOREVER, { timeoutMs: 20 }, { outcome: "timed-out", exitCode: null, signal: "SIGTERM" }],
  ["a pipeline", { command: ["false | true"], shell: true }, { outcome: "succeeded" }],
  ["a pipeline with pipefail", { command: ["false", "|", "true"], shell: "pipefail" }, { outcome: "failed" }],
])("wait gives the observed result of %s", async ([script, options, result]) => {
  expect(await setUp().finish(script, options)).toMatchObject({ state: "ended", activity: null, ...result });
});

test("a start that fails rejects with the cause, and is kept as not-started", async () => {
  const { monitor, start } = setUp();
  await expect(start("", { command: ["./missing"], name: "typo" })).rejects.toMatchObject({
    code: "START_FAILED",
    message: expect.stringContaining("ENOENT"),
  });
  expect(await monitor.show("typo")).toMatchObject({ outcome: "not-started", exitCode: null, pid: null });
});

test("bad options are refused, and leave no session", async () => {
  const { start, listed } = setUp();
  for (const options of [{ command: [] }, { command: [" "], shell: true }, { name: "" }, { timeoutMs: -1 }])
    await expect(start("true", options)).rejects.toMatchObject({ code: "INVALID_OPTION" });
  expect(await listed({ all: true })).toEqual([]);
});

test("the project is the git root of the job's folder, unless one is given", async () => {
  const { world, start } = setUp();
  const cwd = join(world.folder, "repo", "deep");
  mkdirSync(cwd, { recursive: true });
  writeFileSync(join(cwd, "..", ".git"), "gitdir: elsewhere");
  expect((await start("true", { cwd })).project).toBe(join(world.folder, "repo"));
  expect((await start("true", { cwd, project: "shop" })).project).toBe("shop");
});

test("a wait that times out gives the session as it is, and leaves it running", async () => {
  const { monitor, start } = setUp();
  const { id, pid } = await start(FOREVER);
  expect(await monitor.wait(id, { timeoutMs: 20 })).toMatchObject({ state: "running", outcome: null });
  expect(isAlive(pid)).toBe(true);
});

test("a job runs on without its keeper, and is lost only once it is gone too", async () => {
  const { monitor, start } = setUp();
  const { id, pid, keeperPid } = await start(FOREVER);
  await killProcess(keeperPid);
  expect(await monitor.show(id)).toMatchObject({
    state: "running",
    reason: expect.stringContaining("keeper has died"),
  });
  await killProcess(pid);
  expect(await monitor.wait(id)).toMatchObject({ outcome: "lost", exitCode: null, signal: null, endedAt: null });
  for await (const item of (await monitor.log(id)).read({ follow: true })) expect.unreachable(`got a ${item.type}`);
});

test("endedAt is when the job ended, not when someone looked", async () => {
  const { world, monitor, start } = setUp();
  const { id, keeperPid } = await start("until [ -e go ]; do sleep 0.02; done");
  writeFileSync(join(world.folder, "go"), "");
  await until("the keeper to exit", () => !isAlive(keeperPid));
  const over = Date.now();
  await until("the clock to move", () => Date.now() > over);
  expect(Date.parse((await monitor.show(id)).endedAt)).toBeLessThanOrEqual(over);
});

test("closed admission refuses starts in its scope, one under way included", async () => {
  const { world, monitor, start, listed } = setUp();
  const racing = start("touch leaked", { owner: "a" });
  const reopen = monitor.closeAdmission({ owner: "a" });
  await expect(racing).rejects.toMatchObject({ code: "ADMISSION_CLOSED" });
  await expect(start("touch leaked", { owner: "a" })).rejects.toMatchObject({ code: "ADMISSION_CLOSED" });
  await start("true", { owner: "b", name: "other" });
  reopen();
  await start("true", { owner: "a", name: "later" });
  expect((await listed()).sort()).toEqual(["later", "other"]);
  expect(existsSync(join(world.folder, "leaked"))).toBe(false);
});

test("a job's environment reaches neither the database nor any answer", async () => {
  const { world, monitor, start } = setUp();
  const env = { ...world.env, HUSH_TOKEN: "s3cr3t-value" };
  const answers = [await start(FOREVER, { env, name: "marker-name" })];
  answers.push(await monitor.track({ pid: answers[0].pid }), await monitor.show("marker-name"));
  answers.push(await monitor.restart("marker-name"), await monitor.stop("marker-name"));
  answers.push(await start("", { env, command: ["./missing"] }).catch((error) => [error.message, error]));
  answers.push(await monitor.list({ all: true }), monitor.events(), await monitor.diagnose());
  monitor.close();

  const files = readdirSync(world.home).filter((name) => name.startsWith("lifesign.db"));
  const database = files.map((name) => readFileSync(join(world.home, name), "latin1")).join("");
  for (const text of [database, JSON.stringify(answers)]) {
    expect(text).toContain("marker-name");
    expect(text).not.toMatch(/HUSH_TOKEN|s3cr3t/);
  }
});

test("an unknown option is refused, and nothing is started or removed without it", async () => {
  const { monitor, finish } = setUp();
  const { id } = await finish("true");
  const command = ["true"];
  for (const [call, problem] of [
    [() => monitor.run({ command, timeout: 100 }), 'run has no option "timeout". It takes command,'],
    [() => monitor.run({ command, ready: { prot: 80 } }), 'no option "prot"'],
    [() => monitor.run({ command, restart: "always" }), "must be an object. It takes policy,"],
    [() => monitor.list({ state: "running" }), 'no option "state"'],
    [() => monitor.prune({ olderThan: 86_400_000 }), 'no option "olderThan"'],
    [() => monitor.stop(id, { grace: 0 }), 'no option "grace"'],
    [() => monitor.remove(id, { dryRun: true }), 'no option "dryRun"'],
    [async () => openMonitor({ home: monitor.home, retention: { maxAge: 1 } }), 'no option "maxAge"'],
    [() => monitor.list({ states: ["runing"] }), "must be a list of queued,"],
    [() => monitor.waitFor([id], { until: "ended" }), "until must be end,"],
    [async () => openMonitor({ home: "" }), "cannot be empty"],
    [() => openSupervisor({ directory: monitor.home }).wait(id, { timeoutMs: 1 }), 'no option "timeoutMs"'],
    [() => monitor.wait(id, 100), "must be an object"],
    [async () => openSupervisor({ directory: monitor.home }).start({ command, tags: {} }), 'no option "tags"'],
  ])
    await expect(call()).rejects.toMatchObject({ code: "INVALID_OPTION", message: expect.stringContaining(problem) });
  expect((await monitor.list({ state: undefined })).sessions).toMatchObject([{ id }]);
});

test("a state folder that begins with a tilde is in the user's home", () => {
  expect(defaultHome({ HOME: "/home/$&", LIFESIGN_HOME: "~/state" })).toBe("/home/$&/state");
  expect(defaultHome({ HOME: "/home/a", LIFESIGN_HOME: "/srv/~/state" })).toBe("/srv/~/state");
});

test("a mistake in config.toml leaves the monitor as its own error", async () => {
  const { monitor, finish } = setUp();
  await finish("true");
  writeFileSync(join(monitor.home, "config.toml"), "[retention]\nmaxAge = 5");
  const error = await monitor.testNotifications().catch((error) => error);
  expect(error).toBeInstanceOf(MonitorError);
  expect(error.code).toBe("INVALID_CONFIG");
});

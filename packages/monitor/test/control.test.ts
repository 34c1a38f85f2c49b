import { execFileSync } from "node:child_process";
import { closeSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createProbe } from "@lifesign/probe";
import { isAlive, killProcess, needs, startProcess, until } from "@lifesign/testkit";
import { expect, onTestFinished, test } from "vitest";
import { blindProbe, FOREVER, setUp } from "./fixtures.js";

test("stop ends the whole tree, and a second stop changes nothing", async () => {
  const { world, monitor, start } = setUp();
  const { id, pid } = await start("sleep 600 & echo $! > child; wait");
  const child = await world.pidIn("child");
  const report = await monitor.stop(id);
  expect(report).toMatchObject({ verdict: "stopped", session: { outcome: "stopped", signal: "SIGTERM" } });
  expect([pid, child].filter(isAlive)).toEqual([]);
  expect(await monitor.stop(id)).toEqual(report);
});

test("stop kills what ignores SIGTERM, and leaves an earlier result alone", async () => {
  const { monitor, start, finish, prints } = setUp();
  const { id } = await start(`trap '' TERM; echo ready; ${FOREVER}`);
  await prints(id, "ready");
  expect((await monitor.stop(id, { graceMs: 10 })).session).toMatchObject({ outcome: "stopped", signal: "SIGKILL" });
  const failed = await finish("exit 3");
  expect((await monitor.stop(failed.id)).session).toEqual(failed);
});

test("stop refuses the wrong owner", async () => {
  const { monitor, start } = setUp();
  const { id, pid } = await start(FOREVER, { owner: "a" });
  await expect(monitor.stop(id, { owner: "b" })).rejects.toMatchObject({ code: "WRONG_OWNER" });
  expect(isAlive(pid)).toBe(true);
  expect((await monitor.stop(id, { owner: "a" })).verdict).toBe("stopped");
});

test("signals pause and resume a job, and one that ends it is not a stranger's", async () => {
  const { monitor, start, reaches } = setUp();
  const { id, pid } = await start(FOREVER);
  expect(await monitor.signal(id, "stop")).toEqual({ id, signal: "SIGSTOP", pids: [pid], denied: [] });
  await reaches(id, "paused");
  await monitor.signal(id, "SIGCONT");
  await reaches(id, "running");
  await expect(monitor.signal(id, "NOPE")).rejects.toMatchObject({ code: "INVALID_OPTION" });
  await monitor.signal(id, 9);
  expect(await monitor.wait(id)).toMatchObject({ outcome: "stopped", signal: "SIGKILL" });
  await expect(monitor.signal(id, "TERM")).rejects.toMatchObject({ code: "NOT_RUNNING" });
});

test("a signal to the tree reaches each process, but not the keeper", async () => {
  const { world, monitor, start } = setUp();
  const { id, pid } = await start("sleep 600 & echo $! > child; wait");
  const child = await world.pidIn("child");
  expect(new Set((await monitor.signal(id, "CONT", { tree: true })).pids)).toEqual(new Set([pid, child]));
});

test("restart starts a new session from the same recipe, and keeps the old result and log", async () => {
  const { world, monitor, start, prints, printed } = setUp();
  const first = await start(`echo "$WORD"; ${FOREVER}`, {
    name: "web",
    owner: "a",
    env: { ...world.env, WORD: "one" },
  });
  await prints(first.id, "one");
  const second = await monitor.restart("web");
  expect(second).toMatchObject({ state: "running", restartOf: first.id, name: "web", owner: "a", cwd: first.cwd });
  await prints(second.id, "one");
  expect([(await monitor.show(first.id)).outcome, await printed(first.id)]).toEqual(["stopped", "one\n"]);
  await prints((await monitor.restart("web", { env: { ...world.env, WORD: "two" } })).id, "two");
});

test("two restarts at once start one job", async () => {
  const { monitor, open, start } = setUp();
  const { id } = await start(FOREVER);
  const results = await Promise.allSettled([monitor.restart(id), open().restart(id)]);
  expect(results.map(({ value, reason }) => value?.state ?? reason.code).sort()).toEqual([
    "ALREADY_RESTARTED",
    "running",
  ]);
  expect((await monitor.list({ all: true })).sessions.map(({ state }) => state)).toEqual(["running", "ended"]);
});

test("a tracked process has no log and no restart, and ends without a result", async () => {
  const { world, monitor } = setUp();
  const { pid } = startProcess("sleep", ["600"], { cwd: world.folder });
  const session = await monitor.track({ pid, name: "nap" });
  expect(session).toMatchObject({
    kind: "tracked",
    state: "running",
    pid,
    command: ["sleep", "600"],
    cwd: world.folder,
  });
  await expect(monitor.log("nap")).rejects.toMatchObject({ code: "NOT_APPLICABLE" });
  await expect(monitor.restart("nap")).rejects.toMatchObject({ code: "NOT_APPLICABLE" });
  const waiting = monitor.wait("nap");
  await killProcess(pid);
  expect(await waiting).toMatchObject({ outcome: "lost", exitCode: null, signal: null, endedAt: null });
  await expect(monitor.track({ pid })).rejects.toMatchObject({ code: "NOT_RUNNING" });
});

test("a tracked process that is stopped is not called lost by a reader that was waiting", async () => {
  const { monitor, open } = setUp();
  const { pid } = startProcess("sleep", ["600"]);
  const { id } = await monitor.track({ pid });
  const [seen, { session }] = await Promise.all([open().wait(id), monitor.stop(id)]);
  expect([seen.outcome, session.outcome, session.exitCode, isAlive(pid)]).toEqual(["stopped", "stopped", null, false]);
});

test("a session that cannot be seen is not signalled, ended or pruned, and is removed only by force", async () => {
  const { monitor, open, listed } = setUp();
  const { pid } = startProcess("sleep", ["600"]);
  const { id } = await monitor.track({ pid });
  const blind = open({ probe: blindProbe() });
  expect((await blind.wait(id, { timeoutMs: 20 })).state).toBe("unknown");
  expect((await blind.stop(id)).verdict).toBe("unknown");
  await expect(blind.signal(id, "TERM")).rejects.toMatchObject({ code: "CANNOT_TELL" });
  await expect(blind.remove(id)).rejects.toMatchObject({ code: "CANNOT_TELL" });
  expect((await blind.prune()).removed).toEqual([]);
  expect((await monitor.show(id)).state).toBe("running");
  await blind.remove(id, { force: true });
  expect([await listed({ all: true }), isAlive(pid)]).toEqual([[], true]);
});

test("a signal that comes too late does not make the one before it a stranger's", async () => {
  const { world, monitor, start } = setUp();
  const { id, pid } = await start(`sleep 600 & echo $! > child; ${FOREVER}`, { keepChildren: true });
  const child = await world.pidIn("child");
  await monitor.signal(id, "TERM");
  await until("its command to end", () => !isAlive(pid));
  await expect(monitor.signal(id, "TERM")).rejects.toMatchObject({ code: "NOT_RUNNING" });
  await killProcess(child);
  expect(await monitor.wait(id)).toMatchObject({ outcome: "stopped", signal: "SIGTERM" });
});

test("a pause that cannot reach every process leaves none of them frozen", async () => {
  let shielded;
  const kill = (pid, signal) => {
    if (pid !== shielded || signal !== "SIGSTOP") return process.kill(pid, signal);
    throw Object.assign(new Error("kill EPERM"), { code: "EPERM", errno: -1, syscall: "kill" });
  };
  const probe = createProbe({ kill });
  const { monitor, start, world } = setUp({ probe });
  const { id, pid } = await start("sleep 600 & echo $! > child.pid; wait");
  const child = await world.pidIn("child.pid");
  for (shielded of [pid, child]) {
    await expect(monitor.pause(id)).rejects.toMatchObject({ code: "NOT_PERMITTED" });
    for (const member of [pid, child])
      expect(probe.identify(member)).toMatchObject({ verdict: "alive", paused: false });
  }
});

test("a pause catches a process that is in the middle of starting a program", async (context) => {
  needs(context, "linux", "python3");
  const { monitor, start, world } = setUp();
  const gate = join(world.folder, "gate");
  execFileSync("mkfifo", [gate]);
  // The child waits at the gate before its exec, and until then the kernel holds its parent, which cannot be stopped.
  const spawn =
    'os.posix_spawnp("sleep", ["sleep", "600"], os.environ, file_actions=[(os.POSIX_SPAWN_OPEN, 0, "gate", 0, 0)])';
  const { id, pid } = await start(`exec python3 -c 'import os; ${spawn}; os.wait()'`);
  const shows = (line) => () => line.test(readFileSync(`/proc/${pid}/status`, "utf8"));
  const hasChild = () => readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8") !== "";
  await until("the parent to wait for its child", () => hasChild() && shows(/^State:\tD/m)());
  const paused = monitor.pause(id);
  await until("the parent to be sent SIGSTOP", shows(/^ShdPnd:\t0*40000$/m));
  const opened = openSync(gate, "r+");
  onTestFinished(() => closeSync(opened));
  expect(await paused).toMatchObject({ state: "paused" });
});

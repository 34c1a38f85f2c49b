import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openPlainLog } from "@lifesign/logs";
import { createProbe } from "@lifesign/probe";
import { openStore } from "@lifesign/store";
import { CLI, isAlive, killProcess, needs, scratchFolder, until } from "@lifesign/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { searchLog } from "../src/core/log-search.js";
import { openMonitor } from "../src/index.js";
import { blindProbe } from "./fixtures.js";
import { lockStore } from "./lock-store.js";
import { openPolicyWorld } from "./policy-world.js";

function storeOf({ home }) {
  const store = openStore(join(home, "lifesign.db"));
  onTestFinished(() => store.close());
  return store;
}

describe("a requested stop", () => {
  test("stands though the job was being stopped for its memory, and the caller did not wait", async () => {
    const { monitor, world } = openPolicyWorld();
    const hog = `const fs = require("fs"); process.on("SIGTERM", () => fs.writeFileSync("told", ""));
      fs.writeFileSync("up", ""); setInterval(() => fs.existsSync("go") && process.exit(1), 20)`;
    const { id } = await monitor.run({
      ...{ command: [process.execPath, "-e", hog], cwd: world.folder, env: world.env, graceMs: 600_000 },
      ...{ maxMemoryBytes: 2 ** 20, restart: { policy: "always" } },
    });
    await until("it to be up", () => existsSync(join(world.folder, "up")));
    await monitor.applyPolicies();
    await until("it to be told", () => existsSync(join(world.folder, "told")));
    await expect(monitor.stop(id, { signal: AbortSignal.abort() })).rejects.toThrow();
    writeFileSync(join(world.folder, "go"), "");
    await monitor.wait(id);
    expect((await monitor.list()).sessions).toMatchObject([{ outcome: "stopped" }]);
  });

  test("stands though the job had just crashed, and the store was locked", async () => {
    const { monitor, run, world } = openPolicyWorld();
    const { id, pid } = await run("exec sleep 60", { restart: { policy: "always" } });
    await killProcess(pid);
    await until("its keeper to finish", () => existsSync(join(world.home, "jobs", id, "exit.json")));
    const locker = await lockStore(world);
    expect(await monitor.stop(id)).toMatchObject({ verdict: "stopped" });
    await killProcess(locker.pid);
    expect((await monitor.list()).sessions).toMatchObject([{ outcome: "killed" }]);
  });
});

describe("a queued job", () => {
  test("says why it could not be started, and starts once it can", async () => {
    const { monitor, run, world } = openPolicyWorld();
    const { id } = await run("true", { queue: "q" });
    const keeperless = openMonitor({ home: world.home, keeperDirectory: world.folder });
    await expect(keeperless.applyPolicies()).rejects.toMatchObject({ code: "KEEPER_UNAVAILABLE" });
    keeperless.close();
    expect(await monitor.get(id)).toMatchObject({ state: "queued", reason: expect.stringContaining("does not run") });
    await monitor.applyPolicies();
    expect(await monitor.wait(id)).toMatchObject({ outcome: "succeeded" });
  });

  test("whose record is lost comes back as not started, and runs only if it is restarted", async () => {
    const { monitor, run, world, lines } = openPolicyWorld();
    const { id } = await run("echo $WORD >> ran", { queue: "q", env: { ...world.env, WORD: "kept" } });
    const { sessions } = storeOf(world);
    sessions.remove(id, sessions.get(id).revision);
    expect(await monitor.diagnose()).toContainEqual(expect.objectContaining({ name: "jobs", status: "problem" }));
    expect(await monitor.repair()).toMatchObject({ rebuilt: [id] });
    await monitor.applyPolicies();
    expect(await monitor.get(id)).toMatchObject({ outcome: "not-started", queue: "q" });
    const again = await monitor.restart(id);
    await monitor.applyPolicies();
    await monitor.wait(again.id);
    expect(lines("ran")).toEqual(["kept"]);
  });

  test("that is restarted still waits for what it was to run after, or for that job's new run", async () => {
    const { monitor, run, world, lines } = openPolicyWorld();
    const build = await run("until [ -e go ]; do sleep 0.02; done");
    const deploy = await run("echo x >> deployed", { after: [build.id] });
    const second = await monitor.restart(deploy.id);
    expect(second).toMatchObject({ state: "queued", reason: expect.stringContaining(build.id) });
    const rebuild = await monitor.restart(build.id);
    const third = await monitor.restart(second.id);
    expect(third).toMatchObject({ state: "queued", reason: expect.stringContaining(rebuild.id) });
    writeFileSync(join(world.folder, "go"), "");
    await monitor.wait(rebuild.id);
    await monitor.applyPolicies();
    await monitor.wait(third.id);
    expect(lines("deployed")).toEqual(["x"]);
  });

  test("that stops with its owner does not start once that has ended", async () => {
    const { monitor, run } = openPolicyWorld();
    const owner = await run("exec sleep 60");
    const { id } = await run("true", { queue: "q", owner: owner.id, stopWithOwner: true });
    await monitor.stop(owner.id);
    await monitor.applyPolicies();
    expect(await monitor.show(id)).toMatchObject({ outcome: "stopped", startedAt: null });
  });

  test("whose file cannot be read does not hold up its queue", async () => {
    const { monitor, run, world } = openPolicyWorld();
    const { id } = await run("true", { queue: "q" });
    rmSync(join(world.home, "pending", `${id}.json`));
    mkdirSync(join(world.home, "pending", `${id}.json`));
    await monitor.applyPolicies();
    expect(await monitor.show(id)).toMatchObject({ outcome: "not-started" });
  });

  test.for([{ version: 3 }, { version: 2, sandbox: true }])(
    "whose file has %j does not start without it",
    async (newer) => {
      const { monitor, run, world, lines } = openPolicyWorld();
      const { id } = await run("echo x >> ran", { queue: "q" });
      const path = join(world.home, "pending", `${id}.json`);
      const file = JSON.parse(readFileSync(path, "utf8"));
      expect(file.version).toBe(1);
      writeFileSync(path, JSON.stringify({ ...file, ...newer }));
      await monitor.applyPolicies();
      expect(await monitor.show(id)).toMatchObject({
        outcome: "not-started",
        reason: expect.stringContaining("needs a newer lifesign"),
      });
      expect(lines("ran")).toEqual([]);
    },
  );

  test.for([true, false])("whose start the database forgot keeps its result (its file is left: %s)", async (left) => {
    const { monitor, run, world, lines } = openPolicyWorld();
    const { id } = await run("echo x >> ran; exit 3", { queue: "q" });
    const { sessions } = storeOf(world);
    const { revision: _, ...queued } = sessions.get(id);
    const path = join(world.home, "pending", `${id}.json`);
    const recipe = readFileSync(path);
    await monitor.applyPolicies();
    await monitor.wait(id);
    sessions.remove(id, sessions.get(id).revision);
    sessions.create(queued);
    if (left) writeFileSync(path, recipe);
    await monitor.applyPolicies();
    expect(await monitor.show(id)).toMatchObject({ outcome: "failed", exitCode: 3 });
    expect(lines("ran")).toEqual(["x"]);
  });

  test("that is called off after an interrupted start leaves no files once removed", async () => {
    const { monitor, run, world } = openPolicyWorld();
    const { id } = await run("true", { queue: "q" });
    const { sessions } = storeOf(world);
    const { revision: _, ...queued } = sessions.get(id);
    await monitor.applyPolicies();
    await monitor.wait(id);
    for (const file of ["state.json", "exit.json"]) rmSync(join(world.home, "jobs", id, file), { force: true });
    sessions.remove(id, sessions.get(id).revision);
    sessions.create(queued);
    await monitor.stop(id);
    await until("its keeper to go", () => monitor.remove(id).catch(() => false));
    expect(readdirSync(join(world.home, "jobs"))).toEqual([]);
  });
});

test.for([
  ["damaged", (path) => writeFileSync(path, "{")],
  ["unreadable", (path) => mkdirSync(path)],
])("%s queue settings hold back only the jobs in queues", async ([, spoil]) => {
  const { monitor, run, world } = openPolicyWorld();
  const first = await monitor.wait((await run("true")).id);
  const [queued, free] = [await run("true", { queue: "q" }), await run("true", { after: [first.id] })];
  spoil(join(world.home, "queues.json"));
  await expect(monitor.applyPolicies()).rejects.toMatchObject({ code: "INVALID_CONFIG" });
  expect((await monitor.show(free.id)).startedAt).not.toBeNull();
  expect((await monitor.show(queued.id)).state).toBe("queued");
});

test("a wait with no time still takes one look", async () => {
  const { monitor, run } = openPolicyWorld();
  const { id } = await run("echo up; exec sleep 60", { ready: { cmd: "sleep 0.05" } });
  await monitor.waitFor([id], { until: { log: /up/ } });
  for (const until of [{ log: /up/ }, "ready"])
    expect(await monitor.waitFor([id], { until, timeoutMs: 0 })).toMatchObject({ verdict: "met" });
});

test("a restart can wait for a job whose only check is its log", async () => {
  const { monitor, run } = openPolicyWorld();
  const checked = await run("exit 1", { ready: { log: "up" } });
  await expect(monitor.restart(checked.id, { awaitReady: true })).rejects.toMatchObject({ code: "NOT_READY" });
  const plain = await run("exit 1");
  expect(await monitor.restart(plain.id, { awaitReady: true })).toMatchObject({ restartOf: plain.id });
});

test("a daemon beneath a session is no part of its resources, and is not paused with it", async (context) => {
  needs(context, "linux");
  const { monitor, run, world } = openPolicyWorld();
  const inner = "echo $$ > daemon; exec -a lifesign-daemon sleep 60";
  const job = await run(`bash -c '${inner}' & exec sleep 60`);
  const daemon = await world.pidIn("daemon");
  onTestFinished(() => killProcess(daemon));
  await until("its title", () => readFileSync(`/proc/${daemon}/cmdline`, "utf8").startsWith("lifesign-daemon"));
  expect((await monitor.resources())[job.id].processes).toBe(1);
  await monitor.pause((await monitor.report({ status: "working", pid: job.pid, env: {} })).id);
  expect(readFileSync(`/proc/${daemon}/stat`, "utf8").split(") ")[1][0]).not.toBe("T");
});

test("a pattern that backtracks without end is given up, and the job is not called ready", async () => {
  const { monitor, run } = openPolicyWorld();
  const endless = /^(a+)+\1b/;
  const { id } = await run(`echo ${"a".repeat(80)}; exec sleep 60`, { ready: { log: endless.source, port: 1 } });
  await expect(monitor.waitFor([id], { until: { log: endless } })).rejects.toMatchObject({ code: "INVALID_OPTION" });
  await until("the check", async () => (await monitor.applyPolicies()) && (await monitor.get(id)).health === "unknown");
  expect((await monitor.get(id)).healthReason).toContain("takes too long");
  await expect(monitor.awaitReady(id)).rejects.toMatchObject({
    code: "NOT_READY",
    message: expect.stringContaining("cannot become ready"),
  });
});

test("a search of a tracked file starts over when the file is emptied", async () => {
  const path = join(scratchFolder(), "server.log");
  const printed = searchLog(/ready/);
  writeFileSync(path, "the long output of an earlier run\n");
  expect(await printed(openPlainLog(path))).toBe(false);
  writeFileSync(path, "ready\n");
  expect(await printed(openPlainLog(path))).toBe(true);
});

test("the health of a job that cannot be seen is unknown for that reason", async () => {
  const { run, world } = openPolicyWorld();
  const { id } = await run("exec sleep 60", { ready: { cmd: "true" } });
  rmSync(join(world.home, "jobs", id, "lifeline"));
  const blind = openMonitor({ home: world.home, probe: blindProbe() });
  onTestFinished(() => blind.close());
  expect(await blind.get(id)).toMatchObject({ health: "unknown", healthReason: "It is not known to be running." });
});

test("a listing has a job's next attempt, also if another process stores that while it looks", async () => {
  const { world, run } = openPolicyWorld();
  const { id, pid, keeperPid } = await run("exec sleep 600", { restart: { policy: "on-failure", delayMs: 60_000 } });
  process.kill(pid, "SIGKILL");
  await until("its keeper to end", () => !isAlive(keeperPid));
  const real = createProbe();
  const checkAll = (identities) => {
    execFileSync(process.execPath, [CLI, "ls"], { env: world.env });
    return real.checkAll(identities);
  };
  const overtaken = openMonitor({ home: world.home, env: world.env, probe: { ...real, checkAll } });
  onTestFinished(() => overtaken.close());
  expect((await overtaken.list()).sessions).toMatchObject([{ state: "queued", restartOf: id }, { id }]);
});

import { spawn } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { openStore } from "@lifesign/store";
import { killProcess, needs, until } from "@lifesign/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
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
    const script = `new (require(process.argv[1]))(process.argv[2]).exec("BEGIN IMMEDIATE");
      require("fs").writeFileSync("locked", ""); setInterval(() => {}, 1e3)`;
    const sqlite = createRequire(new URL("../../store/", import.meta.url)).resolve("better-sqlite3");
    const locker = spawn(process.execPath, ["-e", script, sqlite, join(world.home, "lifesign.db")], {
      cwd: world.folder,
    });
    onTestFinished(() => void locker.kill());
    await until("the lock", () => existsSync(join(world.folder, "locked")));
    expect(await monitor.stop(id)).toMatchObject({ verdict: "stopped" });
    await killProcess(locker.pid);
    expect((await monitor.list()).sessions).toMatchObject([{ outcome: "killed" }]);
  });
});

describe("a queued job", () => {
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

test("damaged queue settings hold back only the jobs in queues", async () => {
  const { monitor, run, world } = openPolicyWorld();
  const first = await monitor.wait((await run("true")).id);
  const [queued, free] = [await run("true", { queue: "q" }), await run("true", { after: [first.id] })];
  writeFileSync(join(world.home, "queues.json"), "{");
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

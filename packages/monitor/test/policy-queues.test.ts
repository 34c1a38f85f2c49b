import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { killProcess, until } from "@lifesign/testkit";
import { describe, expect, test } from "vitest";
import { attend, openPolicyWorld } from "./policy-world.js";

describe("queues", () => {
  test("jobs run oldest first, never more at once than the limit", async () => {
    const { monitor, run, lines } = openPolicyWorld();
    await monitor.setQueue("q", { limit: 2 });
    const jobs = [];
    for (const n of [1, 2, 3, 4])
      jobs.push(await run(`echo ${n} >> started; until [ -e go${n} ]; do sleep 0.02; done`, { queue: "q" }));
    expect(jobs[0]).toMatchObject({
      state: "queued",
      pid: null,
      reason: expect.stringContaining("daemon is not running"),
    });
    expect((await monitor.list()).warnings).toEqual([expect.stringContaining("daemon is not running")]);

    await monitor.applyPolicies();
    await monitor.applyPolicies();
    expect(await monitor.queues()).toEqual([
      { name: "q", limit: 2, paused: false, running: 2, queued: 2, succeeded: 0, failed: 0, stopped: 0 },
    ]);
    expect((await monitor.list()).warnings).toEqual([]);
    writeFileSync(join(monitor.home, "..", "go2"), "");
    await monitor.wait(jobs[1].id);
    await monitor.applyPolicies();
    await until("the third to start", () => lines("started").length === 3);
    expect(lines("started").toSorted()).toEqual(["1", "2", "3"]);
  });

  test("a paused queue starts nothing, and a stopped job never starts", async () => {
    const { monitor, run, lines } = openPolicyWorld();
    await monitor.setQueue("q", { paused: true });
    const [first, second] = [await run("echo 1 >> ran", { queue: "q" }), await run("echo 2 >> ran", { queue: "q" })];
    await monitor.applyPolicies();
    expect((await monitor.show(first.id)).reason).toBe("Its queue q is paused.");
    await expect(monitor.remove(first.id)).rejects.toMatchObject({ code: "STILL_LIVE" });
    expect(await monitor.stop(first.id)).toMatchObject({
      verdict: "stopped",
      session: { outcome: "stopped", startedAt: null },
    });
    await monitor.setQueue("q", { paused: false });
    await monitor.applyPolicies();
    await monitor.wait(second.id);
    expect(lines("ran")).toEqual(["2"]);
  });

  test("a queued job has its caller's environment, which is not in the database and goes with the job", async () => {
    const { monitor, run, world } = openPolicyWorld();
    const { id } = await run("echo $TOKEN", { queue: "q", env: { ...world.env, TOKEN: "hunter-two" } });
    const following = (async () => {
      let text = "";
      for await (const part of (await monitor.log(id)).text({ follow: true })) text += Buffer.from(part);
      return text;
    })();
    attend(monitor);
    expect(await following).toBe("hunter-two\n");
    for (const file of readdirSync(world.home).filter((name) => name.startsWith("lifesign.db"))) {
      expect(readFileSync(join(world.home, file), "latin1")).not.toContain("hunter-two");
    }
    await until("its pending file to go", () => readdirSync(join(world.home, "pending")).length === 0);
  });

  test("a job that cannot start says why, and does not hold up its queue", async () => {
    const { monitor, run, world } = openPolicyWorld();
    const missing = await monitor.run({ command: ["no-such-program"], env: world.env, queue: "q" });
    const lost = await run("true", { queue: "q" });
    rmSync(join(world.home, "pending", `${lost.id}.json`));
    const last = await run("true", { queue: "q" });
    attend(monitor);
    expect(await monitor.wait(last.id)).toMatchObject({ outcome: "succeeded" });
    expect(await monitor.show(missing.id)).toMatchObject({
      outcome: "not-started",
      reason: expect.stringContaining("ENOENT"),
    });
    expect(await monitor.show(lost.id)).toMatchObject({
      outcome: "not-started",
      reason: expect.stringContaining("missing or damaged"),
    });
  });

  test("bad options are refused at once, not when the job's turn comes", async () => {
    const { monitor, run } = openPolicyWorld();
    for (const options of [
      { graceMs: -1 },
      { ready: { port: 0 } },
      { ready: { log: "(" } },
      { restart: { policy: "never" } },
    ]) {
      await expect(run("true", { queue: "q", ...options })).rejects.toMatchObject({ code: "INVALID_OPTION" });
    }
    expect((await monitor.list()).sessions).toEqual([]);
  });
});

describe("after", () => {
  test("a job runs only on success, and a failure calls off the whole chain with the reason", async () => {
    const { monitor, run, world, lines } = openPolicyWorld();
    const good = await run("true");
    const bad = await run("until [ -e go ]; do sleep 0.02; done; exit 3");
    const runs = await run("echo yes >> ran", { after: [good.id] });
    const second = await run("echo no >> ran", { after: [good.id, bad.id] });
    const third = await run("echo no >> ran", { after: [second.id] });
    await monitor.wait(good.id);
    expect((await monitor.prune()).removed).toEqual([]);
    await monitor.applyPolicies();
    await monitor.wait(runs.id);
    writeFileSync(join(world.folder, "go"), "");
    expect(await monitor.wait(third.id)).toMatchObject({ outcome: "not-started", exitCode: null });
    expect((await monitor.show(second.id)).reason).toContain(`${bad.id} succeeded, but that ended as failed`);
    expect(lines("ran")).toEqual(["yes"]);
  });

  test("it waits through its dependency's restarts", async () => {
    const { monitor, run } = openPolicyWorld();
    const flaky = await run("[ -e tried ] || { touch tried; exit 1; }", {
      restart: { policy: "on-failure", delayMs: 1 },
    });
    const { id } = await run("true", { after: [flaky.id] });
    attend(monitor);
    expect(await monitor.wait(id)).toMatchObject({ outcome: "succeeded" });
  });
});

describe("restarts", () => {
  test("each attempt keeps its result and log, and a crash loop ends visibly at the limit", async () => {
    const { monitor, run, lines } = openPolicyWorld();
    attend(monitor);
    await run("echo x >> runs; wc -l < runs; exit 3", {
      name: "web",
      tags: { a: "b" },
      restart: { policy: "on-failure", max: 2, delayMs: 1 },
    });
    const last = await until("it to give up", async () =>
      (await monitor.list()).sessions.find(({ restart }) => restart.gaveUp),
    );
    expect(last).toMatchObject({ name: "web", exitCode: 3, tags: { a: "b" }, restart: { count: 2, max: 2 } });
    expect(last.reason).toContain("crash loop");
    expect(lines("runs")).toHaveLength(3);
    const { sessions } = await monitor.list();
    expect(sessions.map(({ outcome }) => outcome)).toEqual(["failed", "failed", "failed"]);
    for await (const text of (await monitor.log(last.restartOf)).text())
      expect(Buffer.from(text).toString().trim()).toBe("2");
  });

  test("a stop by the first id stays stopped, during the wait as while it runs", async () => {
    const { monitor, run } = openPolicyWorld();
    const waiting = await run("true", { name: "a", restart: { policy: "always", delayMs: 600_000 } });
    const running = await run("exec sleep 60", { name: "b", restart: { policy: "always", delayMs: 1 } });
    await monitor.wait(waiting.id);
    expect(await monitor.show("a")).toMatchObject({
      state: "queued",
      reason: expect.stringContaining("restart 1 of 10"),
    });
    await expect(run("true", { name: "a" })).rejects.toMatchObject({ code: "NAME_HELD" });
    await killProcess(running.pid);
    await monitor.wait(running.id);
    await monitor.applyPolicies();
    await until(
      "the second attempt",
      async () => (await monitor.applyPolicies()) && (await monitor.show("b")).state === "running",
    );
    for (const { id } of [waiting, running])
      expect((await monitor.stop(id)).session).toMatchObject({ outcome: "stopped", restartOf: id });
    await monitor.applyPolicies();
    expect((await monitor.list()).sessions.map(({ state }) => state)).toEqual(["ended", "ended", "ended", "ended"]);
  });

  test("success under on-failure, and a first start that fails, are not restarted", async () => {
    const { monitor, run, world } = openPolicyWorld();
    await monitor.wait((await run("true", { restart: { policy: "on-failure" } })).id);
    await expect(
      monitor.run({ command: ["no-such-program"], env: world.env, restart: { policy: "always" } }),
    ).rejects.toThrow("ENOENT");
    expect((await monitor.list()).sessions.map(({ state }) => state)).toEqual(["ended", "ended"]);
  });

  test("a job over its memory limit is stopped, with the figures, and its policy restarts it", async () => {
    const { monitor, world } = openPolicyWorld();
    attend(monitor);
    const hog = "globalThis.kept = Buffer.alloc(150e6, 1); setInterval(() => {}, 1e3)";
    const command = ["sh", "-c", '"$0" -e "$1" & wait', process.execPath, hog];
    const restart = { policy: "on-failure", delayMs: 600_000 };
    const { id } = await monitor.run({ command, env: world.env, name: "hog", maxMemoryBytes: 100 * 2 ** 20, restart });
    expect(await monitor.wait(id)).toMatchObject({
      outcome: "stopped",
      reason: expect.stringMatching(/using \d+ MB of memory, over its limit of 100 MB/),
    });
    expect(await monitor.show("hog")).toMatchObject({ state: "queued" });
  });
});

test("of several starts under one name at once, one runs", async () => {
  const { monitor, run, world } = openPolicyWorld();
  const start = (options) => run("exec sleep 60", { name: "web", ...options });
  const started = await Promise.all([1, 2, 3].map(() => start({ ifNotRunning: true })));
  expect(new Set(started.map(({ id }) => id)).size).toBe(1);
  await expect(start()).rejects.toMatchObject({ code: "NAME_HELD", message: expect.stringContaining(started[0].id) });
  expect(readdirSync(join(world.home, "jobs"))).toEqual([started[0].id]);
  await until("it to run", async () => (await monitor.show("web")).pid);
  await killProcess((await monitor.show("web")).pid);
  await until("its keeper to finish", () => existsSync(join(world.home, "jobs", started[0].id, "exit.json")));
  expect((await start()).id).not.toBe(started[0].id);
});

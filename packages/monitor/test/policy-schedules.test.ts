import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { createProbe } from "@lifesign/probe";
import { until } from "@lifesign/testkit";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { openMonitor } from "../src/index.js";
import { attend, openPolicyWorld } from "./policy-world.js";

const EACH_SECOND = { name: "tick", cron: "* * * * * *" };
const DAY_MS = 86_400_000;

const history = async (monitor) =>
  (await monitor.list({ all: true })).sessions.sort((a, b) => a.createdAt.localeCompare(b.createdAt));

/** Moves this process's clock on, as after a long sleep. */
function sleepUntil(time) {
  vi.useFakeTimers({ toFake: ["Date"], now: time, shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
}

describe("a schedule", () => {
  test("gives each run a session with its own result and log, until a stop of any of them", async () => {
    const { monitor, run, lines } = openPolicyWorld();
    const first = await run("echo x >> runs; wc -l < runs; exit 3", EACH_SECOND);
    expect(first).toMatchObject({
      state: "queued",
      nextRunAt: first.schedule.dueAt,
      schedule: { cron: "* * * * * *" },
    });
    attend(monitor);
    const failed = async () => (await history(monitor)).filter(({ exitCode }) => exitCode === 3);
    await until("two runs", async () => (await failed()).length >= 2);
    expect((await monitor.stop(first.id)).verdict).toBe("stopped");
    expect((await history(monitor)).filter(({ state }) => state !== "ended")).toEqual([]);
    const [one, two] = await failed();
    const output = async ({ id }) => (await text((await monitor.log(id)).text())).trim();
    expect([await output(one), await output(two)]).toEqual(["1", "2"]);
    expect(lines("runs").length).toBeGreaterThanOrEqual(2);
  });

  test("records the runs that a long one overlaps as skipped", async () => {
    const { world, monitor, run } = openPolicyWorld();
    await run("until [ -e go ]; do sleep 0.02; done", EACH_SECOND);
    attend(monitor);
    const { schedule } = await until("a run", async () =>
      (await history(monitor)).find(({ state }) => state === "running"),
    );
    await until("two more to be due", () => Date.now() > Date.parse(schedule.dueAt) + 2_100);
    writeFileSync(join(world.folder, "go"), "");
    const skipped = await until("the record", async () =>
      (await history(monitor)).find(({ reason }) => /skipped/.test(reason)),
    );
    expect(skipped).toMatchObject({ outcome: "not-started", openFailure: false });
    expect(skipped.reason).toMatch(
      /^\d+ runs, the first due at \S+, were skipped, because the run before had not ended\.$/,
    );
    await monitor.stop("tick");
  });

  test.each([false, true])("records the runs of a long sleep as missed (catch-up: %s)", async (catchUp) => {
    const { monitor, run, lines } = openPolicyWorld();
    const first = await run("echo x >> runs", { name: "nightly", cron: "0 3 * * *", timezone: "UTC", catchUp });
    const dueAt = Date.parse(first.nextRunAt);
    sleepUntil(dueAt + 2.5 * DAY_MS);
    const next = await until("the next run to be queued", async () => {
      await monitor.applyPolicies();
      const latest = await monitor.get("nightly");
      return Date.parse(latest.nextRunAt) > Date.now() && latest;
    });
    expect(Date.parse(next.nextRunAt)).toBe(dueAt + 3 * DAY_MS);
    expect(lines("runs")).toEqual(catchUp ? ["x"] : []);
    expect(await monitor.get(first.id)).toMatchObject({
      outcome: "not-started",
      reason: expect.stringMatching(/^3 runs, the first due at \S+, were missed/),
      openFailure: !catchUp,
    });
  });

  test("is run now by a restart, and keeps a failure open until the next run begins", async () => {
    const { world, monitor, run } = openPolicyWorld();
    const first = await run("[ -e fixed ]", { name: "yearly", cron: "0 0 29 2 *" });
    const failed = await monitor.wait((await monitor.restart("yearly")).id);
    expect(failed).toMatchObject({ outcome: "failed", openFailure: true });
    expect((await monitor.list({ states: ["open-failure"] })).sessions).toMatchObject([{ id: failed.id }]);
    const next = await monitor.get("yearly");
    expect(next).toMatchObject({ id: failed.restartedAs, nextRunAt: first.nextRunAt });
    expect((await monitor.previousAttempt(next)).id).toBe(failed.id);

    writeFileSync(join(world.folder, "fixed"), "");
    await monitor.wait((await monitor.restart("yearly")).id);
    expect((await monitor.list({ states: ["open-failure"] })).sessions).toEqual([]);
  });

  test("does not push other results out of a listing with its own", async () => {
    const { monitor, run } = openPolicyWorld();
    const other = await monitor.wait((await run("true")).id);
    await run("true", EACH_SECOND);
    sleepUntil(Date.now());
    for (let missed = 0; missed < 55; missed++) {
      vi.setSystemTime(Date.now() + 10_000);
      await monitor.applyPolicies();
    }
    await monitor.acknowledgeFailures();
    const { sessions, warnings } = await monitor.list();
    expect([sessions.length, sessions.at(-1).id, warnings]).toEqual([1 + 50 + 1, other.id, []]);
  });

  test("is stored so that the first release can neither read the policy nor start the job from its files", async () => {
    const { world, monitor, run } = openPolicyWorld();
    const file = (...path) => JSON.parse(readFileSync(join(world.home, ...path), "utf8"));
    const queued = await run("true", { name: "yearly", cron: "0 0 29 2 *" });
    const pending = file("pending", `${queued.id}.json`);
    expect(pending.version).toBe(2);
    expect(JSON.parse(pending.labels.policy).notBefore).toEqual({ at: Date.parse(queued.nextRunAt) });
    expect(file("jobs", (await monitor.restart("yearly")).id, "job.json").version).toBe(2);
    // That release knows how to wait.
    expect(file("pending", `${(await run("true", { delayMs: DAY_MS })).id}.json`).version).toBe(1);
  });

  test.each([
    [{ cron: "61 * * * *" }, "is not a cron expression"],
    [{ cron: "daily" }, "must be five fields"],
    [{ cron: "0 0 30 2 *" }, "no time that will ever come"],
    [{ cron: "* * * * *", timezone: "Berlin" }, 'no time zone "Berlin"'],
    [{ cron: "* * * * *", restart: { policy: "always" } }, 'not "always"'],
    [{ cron: "* * * * *", delayMs: 5 }, "cannot be used with cron"],
    [{ at: "2020-01-01 10:00" }, "has passed"],
    [{ watch: ["src", "!src/gen"] }, "in the option ignore"],
    [{ catchUp: true }, "needs cron or at"],
  ])("refuses %j", async (options, message) => {
    const { monitor, run } = openPolicyWorld();
    await expect(run("true", options)).rejects.toMatchObject({
      code: "INVALID_OPTION",
      message: expect.stringContaining(message),
    });
    expect(await history(monitor)).toEqual([]);
  });
});

test("after a long sleep a job with a delay runs late, and one with a time is missed unless it catches up", async () => {
  const { monitor, run, lines } = openPolicyWorld();
  const at = new Date(Date.now() + 3_600_000).toISOString();
  await run("echo delay >> runs", { delayMs: 3_600_000 });
  const missed = await run("echo at >> runs", { at });
  await run("echo catch-up >> runs", { at, catchUp: true });
  await monitor.applyPolicies();
  expect((await history(monitor)).map(({ state }) => state)).toEqual(["queued", "queued", "queued"]);
  sleepUntil(Date.now() + DAY_MS);
  await until("all to end", async () => {
    await monitor.applyPolicies();
    return (await history(monitor)).every(({ state }) => state === "ended");
  });
  expect(lines("runs").toSorted()).toEqual(["catch-up", "delay"]);
  expect(await monitor.get(missed.id)).toMatchObject({ outcome: "not-started", openFailure: true, restartedAs: null });
});

test("a queue starts its jobs by priority, and then oldest first", async () => {
  const { monitor, run, lines } = openPolicyWorld();
  for (const [word, priority] of [["last", -1], ["second"], ["first", 5], ["third", 0]])
    await run(`echo ${word} >> runs`, { queue: "q", priority });
  attend(monitor);
  await until("all to run", () => lines("runs").length === 4);
  expect(lines("runs")).toEqual(["first", "second", "third", "last"]);
});

test("an unhealthy job is restarted, though not while it is starting", { timeout: 40_000 }, async () => {
  const { monitor, run, lines } = openPolicyWorld();
  // The first two checks fail, the third passes, and the fourth fails.
  const ready = { cmd: "echo x >> checks; [ $(wc -l < checks) -eq 3 ]" };
  const first = await run("echo x >> runs; exec sleep 60", { name: "web", ready, restartUnhealthy: 1 });
  attend(monitor);
  const ended = await monitor.wait(first.id);
  expect(ended).toMatchObject({ outcome: "stopped", reason: expect.stringContaining("after a failed health check") });
  expect(ended.readyAt).not.toBeNull();
  await until("the restart", () => lines("runs").length === 2);
  await monitor.stop("web");
});

test("a check that cannot be made restarts nothing, and one that fails after the ready timeout does", async () => {
  const { world, monitor, run } = openPolicyWorld();
  const job = await run("sleep 60", { name: "web", ready: { port: 1, timeoutMs: 1 }, restartUnhealthy: 1 });
  const probe = createProbe();
  vi.spyOn(probe, "ports").mockReturnValue([{ verdict: "unknown", detail: "it is hidden" }]);
  const blind = openMonitor({ home: world.home, probe });
  await blind.applyPolicies();
  await until("the check", async () => (await monitor.get(job.id)).health === "unknown");
  blind.close();
  expect((await monitor.get(job.id)).state).toBe("running");
  await monitor.applyPolicies();
  expect((await monitor.wait(job.id)).reason).toContain("after a failed health check");
  await monitor.stop("web");
});

import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { createProbe } from "@lifesign/probe";
import { isAlive, needs, startProcess } from "@lifesign/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { openSupervisor } from "../src/index.js";
import { OwnJobs } from "../src/stop/own-jobs.js";
import { LONG_MS, Rig, STUBBORN } from "./rig.js";

const SLEEP = ["sleep", "600"];
const living = (jobs) => jobs.map((job) => isAlive(job.process.pid));

test("stopAll stops a project, an owner or both at once, whoever started the jobs", async (context) => {
  const rig = new Rig(context);
  const scopes = ["a x", "a y", "b x", "b y"].map((pair) => ({ project: pair[0], owner: pair[2] }));
  const jobs = await Promise.all([...scopes, {}].map((scope) => rig.start(SLEEP, scope)));
  const other = openSupervisor(rig.options);
  expect(await other.stopAll({ project: "a", owner: "x" })).toEqual([]);
  expect(living(jobs)).toEqual([false, true, true, true, true]);
  expect(await other.stopAll({ owner: "x" })).toEqual([]);
  expect(living(jobs)).toEqual([false, true, false, true, true]);
  expect(await other.stopAll({ project: "b" })).toEqual([]);
  expect(living(jobs)).toEqual([false, true, false, false, true]);
});

test("a scope with a missing or mistyped value is refused, and never taken for all jobs", async (context) => {
  const rig = new Rig(context);
  const job = await rig.start(SLEEP, { owner: "x" });
  for (const scope of [{ owner: undefined }, { owner: "x", project: undefined }, { onwer: "y" }, "y", undefined])
    await expect(rig.supervisor.stopAll(scope)).rejects.toMatchObject({ code: "INVALID_OPTION" });
  expect(() => rig.supervisor.closeAdmission({ owner: undefined })).toThrow(/owner/);
  expect(living([job])).toEqual([true]);
});

test("stopAll names a job whose record it cannot read, and leaves it running", async (context) => {
  const rig = new Rig(context);
  const job = await rig.start(SLEEP, { owner: "x" });
  writeFileSync(rig.path("jobs", job.id, "job.json"), "{");
  expect(await rig.supervisor.stopAll({ owner: "x" })).toMatchObject([{ id: job.id, verdict: "unknown" }]);
  expect(living([job])).toEqual([true]);
  expect(await rig.supervisor.stop(job)).toEqual({ verdict: "stopped" });
});

test("stopping many jobs at once prints no warning in the app", async (context) => {
  const rig = new Rig(context);
  const warnings = [];
  const note = (warning) => warnings.push(warning.message);
  process.on("warning", note);
  onTestFinished(() => void process.off("warning", note));
  await Promise.all(Array.from({ length: 12 }, () => rig.start(SLEEP)));
  expect(await rig.supervisor.stopAll({})).toEqual([]);
  expect(warnings).toEqual([]);
});

test("a stop from the wrong owner is refused", async (context) => {
  const rig = new Rig(context);
  const jobs = [await rig.start(SLEEP, { owner: "x" }), await rig.start(SLEEP)];
  for (const job of jobs) {
    await expect(rig.supervisor.stop(job, { owner: "y" })).rejects.toMatchObject({ code: "WRONG_OWNER" });
  }
  expect(living(jobs)).toEqual([true, true]);
  expect(await rig.supervisor.stop(jobs[0], { owner: "x" })).toEqual({ verdict: "stopped" });
});

test("closed admission refuses a start that is under way, even if it opens again, and no other scope's", async (context) => {
  const rig = new Rig(context);
  const starts = Promise.allSettled([rig.start("touch ran", { owner: "x" }), rig.start(SLEEP, { owner: "y" })]);
  const reopen = rig.supervisor.closeAdmission({ owner: "x" });
  const late = rig.start("touch ran", { owner: "x" });
  reopen();
  await expect(late).rejects.toMatchObject({ code: "ADMISSION_CLOSED" });
  const [refused, admitted] = await starts;
  expect(refused.reason.code).toBe("ADMISSION_CLOSED");
  expect(readdirSync(rig.path("jobs"))).toEqual([admitted.value.id]);
  expect(existsSync(rig.path("ran"))).toBe(false);
  expect((await rig.run(["true"], { owner: "x" })).report.exit.code).toBe(0);
});

test.for(["stopAll", "shutdown"])("%s catches a start that has just committed", async (teardown, context) => {
  const rig = new Rig(context);
  let left;
  const onIntent = () =>
    queueMicrotask(() => {
      left = rig.supervisor[teardown]({});
    });
  const job = await rig.start(SLEEP, { onIntent });
  expect(await left).toEqual([]);
  expect(living([job])).toEqual([false]);
});

test("shutdown stops only its own jobs, and returns those that outlast its bound", async (context) => {
  const rig = new Rig(context);
  const app = openSupervisor(rig.options);
  const foreign = await rig.start(SLEEP);
  const [meek, stubborn] = [await app.start(rig.recipe(SLEEP)), await app.start(rig.recipe(STUBBORN))];
  await rig.pidIn("ready");
  await expect(app.shutdown({ timeoutMs: -1 })).rejects.toMatchObject({ code: "INVALID_OPTION" });
  expect(await app.shutdown({ timeoutMs: 200, graceMs: LONG_MS })).toContainEqual({
    id: stubborn.id,
    verdict: "survived",
    survivors: [expect.objectContaining({ pid: stubborn.process.pid })],
  });
  await rig.end(meek);
  expect(living([foreign, stubborn])).toEqual([true, true]);
  await expect(app.start(rig.recipe(SLEEP))).rejects.toMatchObject({ code: "ADMISSION_CLOSED" });
  expect(await app.shutdown({ graceMs: 0 })).toEqual([]);
  expect(living([foreign, stubborn])).toEqual([true, false]);
});

test("an aborted signal rejects waits and leaves the jobs, which a shutdown can still stop", async (context) => {
  const rig = new Rig(context);
  const controller = new AbortController();
  const app = openSupervisor({ ...rig.options, signal: controller.signal });
  const job = await app.start(rig.recipe(SLEEP));
  const waiting = app.wait(job);
  controller.abort();
  await expect(waiting).rejects.toMatchObject({ name: "AbortError" });
  expect(living([job])).toEqual([true]);
  expect(await app.shutdown()).toEqual([]);
  expect(living([job])).toEqual([false]);
});

test("a supervisor forgets its ended jobs, and never a live one", () => {
  const own = new OwnJobs((job) => !job.id.endsWith("00"));
  for (let n = 1; n <= 5_000; n++) own.add({ id: String(n), graceMs: 0 });
  expect(own.list().length).toBeLessThanOrEqual(256);
  expect(own.list().filter((job) => job.id.endsWith("00"))).toHaveLength(50);
});

test.for(["portable", "native"])(
  "a process that the %s keeper may not signal is listed as a survivor, and the stop can be retried",
  async (kind, context) => {
    needs(context, "root", "setpriv");
    const rig = new Rig(context, kind);
    const powerless = ["setpriv", "--bounding-set=-kill", "--inh-caps=-kill"];
    const recipe = rig.recipe("setpriv --reuid=65534 sh -c 'echo $$; exec sleep 600' > other & wait", { graceMs: 0 });
    const job = await rig.outside([...powerless, ...rig.caller("start", recipe)]);
    const pid = await rig.pidIn("other");
    expect(await rig.outside([...powerless, ...rig.caller("stop", job.id)])).toEqual({
      verdict: "survived",
      survivors: [{ pid, name: "sleep", denied: true }],
    });
    expect(rig.supervisor.observe(job)).toMatchObject({ presence: "present", report: { endedAt: null } });
    expect(await rig.supervisor.stop(job.id)).toEqual({ verdict: "stopped" });
    expect(isAlive(pid)).toBe(false);
  },
);

test("stopProcess stops a process with its descendants, and never another holder of its PID", async (context) => {
  const rig = new Rig(context);
  const { keeper } = (await rig.run(["true"])).job;
  const child = startProcess("sh", ["-c", "(trap '' TERM; sleep 600 & echo $! > ready; wait) & wait"], {
    cwd: rig.folder,
    env: rig.world.env,
  });
  const grandchild = await rig.pidIn("ready");
  expect(await rig.supervisor.stopProcess({ ...keeper, pid: child.pid, start: "1" })).toEqual({ verdict: "stopped" });
  expect(isAlive(child.pid)).toBe(true);

  const { identity } = createProbe().identify(child.pid);
  expect(await rig.supervisor.stopProcess(identity, { graceMs: 20 })).toEqual({ verdict: "stopped" });
  expect([child.pid, grandchild].filter(isAlive)).toEqual([]);
});

test("a stop that sleeps through its grace and more still sends SIGKILL before it gives up", async (context) => {
  const rig = new Rig(context);
  const child = startProcess("sh", ["-c", STUBBORN], { cwd: rig.folder, env: rig.world.env });
  await rig.pidIn("ready");
  const stop = rig.supervisor.stopProcess(createProbe().identify(child.pid).identity, { graceMs: 1_000 });
  const now = performance.now.bind(performance);
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now() + 60_000);
  expect(await stop.finally(() => clock.mockRestore())).toEqual({ verdict: "stopped" });
  expect(isAlive(child.pid)).toBe(false);
});

test("only a job that has ended can be removed", async (context) => {
  const rig = new Rig(context);
  const job = await rig.start(SLEEP);
  expect(() => rig.supervisor.remove(job, { force: true })).toThrow(/not proved to have ended/);
  await rig.supervisor.stop(job);
  rig.supervisor.remove(job.id);
  expect(readdirSync(rig.path("jobs"))).toEqual([]);
  expect(() => rig.supervisor.get(job.id)).toThrow(/no job/);
  expect(() => rig.supervisor.log("../..")).toThrow(/not the id of a job/);
});

test("a job can be watched from another PID namespace, and its stop confirmed", async (context) => {
  needs(context, "namespaces");
  const rig = new Rig(context);
  const job = await rig.start(SLEEP);
  const elsewhere = ["unshare", "-pf", "--mount-proc"];
  expect(await rig.outside([...elsewhere, ...rig.caller("observe", job.id)])).toMatchObject({ presence: "present" });
  expect(await rig.outside([...elsewhere, ...rig.caller("stop", job.id)])).toEqual({ verdict: "stopped" });
  expect(living([job])).toEqual([false]);
});

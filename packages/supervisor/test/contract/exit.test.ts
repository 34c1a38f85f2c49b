import { rmSync, writeFileSync } from "node:fs";
import { isAlive, killProcess, needs, until } from "@lifesign/testkit";
import { describe, expect, test } from "vitest";
import { emptyReport } from "../../src/files/report.js";
import { KEEPERS, LONG_MS, pause, Rig, SETSID, STUBBORN, UNMARKED, WITH_POSIX } from "../rig.js";

describe.each(WITH_POSIX)("the %s keeper", (kind) => {
  test.for([
    ["exit 0", 0, null],
    ["exit 137", 137, null],
    ["kill -KILL $$", null, "SIGKILL"],
    // Node itself reports a real-time signal as exit code 0. macOS has none.
    ...(process.platform === "linux" && kind !== "macos-portable" ? [["kill -40 $$", null, "SIG40"]] : []),
  ])("records the end of `%s`", async ([script, code, signal], context) => {
    const before = Date.now();
    const { report } = await new Rig(context, kind).run(script);
    expect(report).toMatchObject({ exit: { code, signal }, stop: null, startError: null, outputHeldOpen: false });
    const times = [before, report.startedAt, report.exit.at, report.endedAt, Date.now()];
    expect(times).toEqual(times.toSorted((a, b) => a - b));
    // Off Linux, the portable keeper cannot identify a command that has already exited.
    const mayLackStart = ["posix", "macos-portable", ...(process.platform === "linux" ? [] : ["portable"])];
    if (!mayLackStart.includes(kind)) expect(report.process.start).toMatch(/^\d+$/);
  });
});

describe.each(KEEPERS)("the %s keeper", (kind) => {
  test("records a real-time signal that comes long after the start", async (context) => {
    needs(context, "linux");
    const rig = new Rig(context, kind);
    const job = await rig.start(["sleep", "600"]);
    process.kill(job.process.pid, 50);
    expect((await rig.end(job)).exit).toMatchObject({ code: null, signal: "SIG50" });
  });

  test("records the result and the last output of a job that ended while it was paused", async (context) => {
    const rig = new Rig(context, kind);
    const job = await rig.start("until [ -e go ]; do sleep 0.02; done; sleep 600 & echo last; exit 3");
    await pause(job.keeper.pid);
    writeFileSync(rig.path("go"), "");
    await until("the command to exit", () => !isAlive(job.process.pid));
    expect(rig.supervisor.observe(job)).toMatchObject({ presence: "present", keeper: { paused: true } });

    // The stop came too late for the command, so it must not take the credit.
    expect(await rig.supervisor.stop(job)).toEqual({ verdict: "stopped" });
    expect(await rig.end(job)).toMatchObject({ exit: { code: 3 }, stop: { cause: "leftovers" } });
    expect((await rig.bytes(job)).toString()).toBe("last\n");
  });

  test.for([
    ["rises", "oom_kill 7", 2],
    ["stands still", "oom_kill 5", 0],
    ["goes back", "oom_kill 1", null],
  ])("reports what the OOM counter proves when it %s", async ([, line, oomKills], context) => {
    const rig = new Rig(context, kind, { oomCounter: true });
    writeFileSync(rig.path("oom-counter"), "oom_kill_disable 0\nunder_oom 0\noom_kill 5\n");
    const { report } = await rig.run(`printf 'oom 9\\n${line}\\noom_group_kill 9\\n' > oom-counter; kill -KILL $$`);
    expect(report).toMatchObject({ oomKills, exit: { signal: "SIGKILL" } });
  });

  test("leaves a job that is present, can be stopped and has no result, when it is killed", async (context) => {
    const rig = new Rig(context, kind);
    const job = await rig.start(`${SETSID} sh -c 'echo $$ > away; exec sleep 600' & ${STUBBORN}`);
    const pids = [await rig.pidIn("away"), await rig.pidIn("ready")];
    await killProcess(job.keeper.pid);
    await until("the keeper's last thread to go", () => rig.supervisor.observe(job).keeper.verdict === "gone");
    expect(rig.supervisor.observe(job).presence).toBe("present");
    expect(await rig.supervisor.stop(job, { graceMs: 20 })).toEqual({ verdict: "stopped" });
    expect(pids.filter(isAlive)).toEqual([]);
    expect(rig.supervisor.observe(job)).toMatchObject({
      presence: "absent",
      stopRequested: true,
      report: { exit: null },
    });
  });

  test("keeps a job whose folder was removed, which a stop still ends with the grace that it asks for", async (context) => {
    const rig = new Rig(context, kind);
    const script = `until [ -e go ]; do sleep 0.02; done; head -c 300000 /dev/zero; ${STUBBORN}`;
    const job = await rig.start(script, { graceMs: LONG_MS, maxLogBytes: 65_536 });
    rmSync(rig.path("jobs", job.id), { recursive: true });
    writeFileSync(rig.path("go"), "");
    await rig.pidIn("ready");
    expect(rig.supervisor.observe(job)).toMatchObject({ presence: "present", noReport: { cause: "folder-missing" } });
    expect(await rig.supervisor.stop(job, { graceMs: 0 })).toEqual({ verdict: "stopped" });
    expect([job.process.pid, job.keeper.pid].filter(isAlive)).toEqual([]);
    expect(rig.supervisor.observe(job)).toMatchObject({ presence: "absent", report: null });
  });
});

test("an unmarked command is found by its output if the portable keeper died before recording its PID", async (context) => {
  needs(context, "linux");
  const rig = new Rig(context, "portable");
  const { id, keeper } = await rig.start(`exec ${UNMARKED} sh -c 'echo $$ > ready; exec sleep 600'`);
  const pid = await rig.pidIn("ready");
  await killProcess(keeper.pid);
  writeFileSync(rig.path("jobs", id, "state.json"), JSON.stringify({ version: 1, ...emptyReport() }));
  await until("the keeper's last thread to go", () => rig.supervisor.observe(id).keeper.verdict === "gone");
  expect(rig.supervisor.observe(id)).toMatchObject({ presence: "present", process: null });
  expect(await rig.supervisor.stop(id)).toEqual({ verdict: "stopped" });
  expect(isAlive(pid)).toBe(false);
});

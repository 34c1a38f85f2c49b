import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { isAlive, until } from "@lifesign/testkit";
import { describe, expect, test } from "vitest";
import { KEEPERS, LONG_MS, pause, Rig, STUBBORN, WITH_POSIX } from "../rig.js";

const STOPPED = { verdict: "stopped" };
/** The record has whole milliseconds, and deadlines are kept on another clock. */
const ROUNDING_MS = 5;

describe.each(WITH_POSIX)("the %s keeper", (kind) => {
  test("lets a job clean up after SIGTERM, and a second stop changes nothing", async (context) => {
    const rig = new Rig(context, kind);
    const script = "trap 'sleep 0.1 && echo tidy; exit 5' TERM; sh -c 'echo $$ > child; exec sleep 600' & wait";
    const job = await rig.start(script, { graceMs: LONG_MS });
    const child = await rig.pidIn("child");
    expect(await rig.supervisor.stop(job.id)).toEqual(STOPPED);
    const { report } = rig.supervisor.observe(job);
    expect(report).toMatchObject({ stop: { cause: "request" }, exit: { code: 5 } });
    expect((await rig.bytes(job, "stdout")).toString()).toBe("tidy\n");
    expect(isAlive(child)).toBe(false);
    expect(await rig.supervisor.stop(job.id)).toEqual(STOPPED);
    expect(rig.supervisor.observe(job).report).toEqual(report);
  });

  test("sends SIGKILL once the grace is over, and not before", async (context) => {
    const rig = new Rig(context, kind);
    const job = await rig.start(STUBBORN, { graceMs: 200 });
    await rig.pidIn("ready");
    // Signalled directly, so that no caller stands ready to finish the stop for it.
    process.kill(job.keeper.pid, "SIGUSR2");
    const { stop, exit } = await rig.end(job);
    expect([stop.cause, exit.signal]).toEqual(["request", "SIGKILL"]);
    expect(exit.at - stop.at).toBeGreaterThan(200 - ROUNDING_MS);
  });

  test("stops a job at its timeout, though it never stops writing", async (context) => {
    const rig = new Rig(context, kind);
    const report = await rig.end(await rig.start(["yes"], { timeoutMs: 100, maxLogBytes: 65_536 }));
    expect(report).toMatchObject({ stop: { cause: "timeout" }, exit: { signal: "SIGTERM" } });
    expect(report.stop.at - report.startedAt).toBeGreaterThan(100 - ROUNDING_MS);
  });
});

describe.each(KEEPERS)("the %s keeper", (kind) => {
  test("does not fire a timeout that is beyond a 32-bit timer", async (context) => {
    const { report } = await new Rig(context, kind).run(["sleep", "0.1"], { timeoutMs: 2 ** 32 + 1 });
    expect(report).toMatchObject({ stop: null, exit: { code: 0 } });
  });

  test("takes a shorter grace from a second stop, keeps the first cause, and sends SIGTERM once", async (context) => {
    const rig = new Rig(context, kind);
    const script = "trap 'echo term >> terms' TERM; echo $$ > ready; while :; do sleep 600 & wait; done";
    const job = await rig.start(script, { graceMs: LONG_MS });
    await rig.pidIn("ready");
    process.kill(job.keeper.pid, "SIGTERM");
    await until("the trap to run", () => existsSync(rig.path("terms")) && readFileSync(rig.path("terms"), "utf8"));
    const slow = rig.supervisor.stop(job);
    // Abandoned at once, so that the keeper alone has to keep the shorter grace.
    await expect(rig.supervisor.stop(job, { graceMs: 100, signal: AbortSignal.abort() })).rejects.toThrow(/abort/);
    expect(await slow).toEqual(STOPPED);
    expect(await rig.end(job)).toMatchObject({ stop: { cause: "keeper-signal" }, exit: { signal: "SIGKILL" } });
    expect(readFileSync(rig.path("terms"), "utf8")).toBe("term\n");
  });

  test("wakes a paused job so that it can handle SIGTERM", async (context) => {
    const rig = new Rig(context, kind);
    const job = await rig.start("trap 'exit 6' TERM; sh -c 'echo $$ > ready; exec sleep 600' & wait", {
      graceMs: LONG_MS,
    });
    await rig.pidIn("ready");
    await pause(job.process.pid);
    expect(rig.supervisor.observe(job)).toMatchObject({ process: { paused: true }, report: { exit: null } });
    expect(await rig.supervisor.stop(job)).toEqual(STOPPED);
    expect((await rig.end(job)).exit.code).toBe(6);
  });

  test("is woken by a stop when it is paused itself", async (context) => {
    const rig = new Rig(context, kind);
    const job = await rig.start(["sleep", "600"]);
    await pause(job.keeper.pid);
    expect(await rig.supervisor.stop(job)).toEqual(STOPPED);
    expect(await rig.end(job)).toMatchObject({ stop: { cause: "request" }, exit: { signal: "SIGTERM" } });
  });

  test.for(["SIGTERM", "SIGINT"])("passes on a %s as a stop, and records the end", async (signal, context) => {
    const rig = new Rig(context, kind);
    const job = await rig.start(["sleep", "600"]);
    process.kill(job.keeper.pid, signal);
    expect(await rig.end(job)).toMatchObject({ stop: { cause: "keeper-signal" }, exit: { signal: "SIGTERM" } });
  });

  test("ignores a hangup, SIGUSR1, SIGPIPE, and a ring with no request behind it", async (context) => {
    const rig = new Rig(context, kind);
    const job = await rig.start("until [ -e go ]; do sleep 0.02; done; sleep 0.1; exit 8");
    for (const signal of ["SIGHUP", "SIGUSR1", "SIGPIPE"]) process.kill(job.keeper.pid, signal);
    writeFileSync(rig.path("jobs", job.id, "request"), "stop 00000");
    writeFileSync(rig.path("jobs", job.id, "lifeline"), "stop 0000000000\n");
    writeFileSync(rig.path("go"), "");
    expect(await rig.end(job)).toMatchObject({ stop: null, exit: { code: 8 } });
  });
});

import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, readlinkSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isAlive, needs, until } from "@lifesign/testkit";
import { describe, expect, test } from "vitest";
import { BUILT_KEEPERS, fixture } from "../builds.js";
import { IS_MAC, KEEPERS, Rig, WITH_POSIX } from "../rig.js";

describe.each(WITH_POSIX)("the %s keeper", (kind) => {
  test("passes argv exactly", async (context) => {
    const words = ["", "two words", "$HOME", "*", "a\nb", "'\"\\", "--", "日本😀", "x".repeat(100_000)];
    const { stdout } = await new Rig(context, kind).run(["printf", "%s\\0", ...words]);
    expect(stdout.split("\0")).toEqual([...words, ""]);
  });

  test("gives the job its environment, PYTHONUNBUFFERED and its mark, and nothing else", async (context) => {
    const rig = new Rig(context, kind);
    const env = { EMPTY: "", ODD: "a=b\nc 😀", NODE_OPTIONS: "--no-such-flag", "not.shell": "1" };
    const { job, stdout } = await rig.run(["env", "-0"], { env: { LIFESIGN_JOB: "outer", GONE: undefined, ...env } });
    const expected = { ...env, PYTHONUNBUFFERED: "1", LIFESIGN_JOB: job.id };
    expect(stdout.split("\0")).toEqual([...Object.entries(expected).map((entry) => entry.join("=")), ""]);
    expect(rig.supervisor.environment(job.id)).toEqual(expected);
  });

  test.for([
    ["a missing program", ["no-such-program"], ".", "exec", "ENOENT"],
    ["a file that is not executable", ["./plain"], ".", "exec", "EACCES"],
    // Linux takes 128 KiB in one argument, and macOS 1 MiB in all.
    ["an argument that the kernel refuses", ["true", "x".repeat(IS_MAC ? 1_100_000 : 200_000)], ".", "exec", "E2BIG"],
    ["a missing folder", ["true"], "nowhere", "cwd", "ENOENT"],
    ["a file for a folder", ["true"], "plain", "cwd", "ENOTDIR"],
  ])("fails the start of %s with its cause", async ([, command, cwd, step, cause], context) => {
    const rig = new Rig(context, kind);
    writeFileSync(rig.path("plain"), "");
    const error = await rig.start(command, { cwd: rig.path(cwd) }).catch((error) => error);
    expect(error).toMatchObject({ code: "START_FAILED", message: expect.stringContaining(cause) });
    expect(await rig.end(error.jobId)).toMatchObject({
      startError: { step },
      process: null,
      startedAt: null,
      exit: null,
    });
  });
});

describe.each(KEEPERS)("the %s keeper", (kind) => {
  test("finds the program by the job's own PATH and folder", async (context) => {
    const rig = new Rig(context, kind);
    const cwd = rig.path("a földer");
    mkdirSync(join(cwd, "bin"), { recursive: true });
    writeFileSync(join(cwd, "bin", "where"), '#!/bin/sh\npwd -P; echo "$PWD"', { mode: 0o755 });
    const { stdout } = await rig.run(["where"], { cwd, env: { PATH: "bin", PWD: "/" } });
    expect(stdout).toBe(`${cwd}\n${cwd}\n`);
  });

  test("starts the job in its own session, with no signal ignored or blocked, and keeps its files private", async (context) => {
    needs(context, "linux");
    const rig = new Rig(context, kind);
    const { id, process, keeper } = await rig.start(["sleep", "600"], { env: { ...rig.world.env, TOKEN: "s3cret" } });
    const status = readFileSync(`/proc/${process.pid}/status`, "utf8");
    for (const mask of ["SigIgn", "SigBlk"]) expect(status).toMatch(new RegExp(`^${mask}:\\t0+$`, "m"));
    const [, parent, group, session] = readFileSync(`/proc/${process.pid}/stat`, "utf8").split(") ")[1].split(" ");
    expect([parent, group, session].map(Number)).toEqual([keeper.pid, process.pid, process.pid]);

    for (const name of ["", ...readdirSync(rig.path("jobs", id), { recursive: true })]) {
      expect(statSync(rig.path("jobs", id, name)).mode & 0o077, name).toBe(0);
    }
    const seen = [rig.path("jobs", id, "job.json"), `/proc/${keeper.pid}/cmdline`, `/proc/${keeper.pid}/environ`];
    for (const file of seen) expect(readFileSync(file, "utf8")).not.toContain("s3cret");
  });

  test("holds no file that leaked from its starter, gives the job only three, and outlives the starter", async (context) => {
    needs(context, "linux");
    const rig = new Rig(context, kind);
    const leak = ["bash", "-c", 'ulimit -n 2048; exec "$@" 9>lock 200>lock 2000>lock', "-"];
    const job = await rig.outside([...leak, ...rig.caller("start", rig.recipe(["sleep", "600"]))]);
    const files = (pid) => readdirSync(`/proc/${pid}/fd`).map((fd) => readlinkSync(`/proc/${pid}/fd/${fd}`));
    await until("the job to hold three files", () => readdirSync(`/proc/${job.process.pid}/fd`).length === 3, 10_000);
    expect(files(job.process.pid)[0]).toBe("/dev/null");
    expect(files(job.keeper.pid)).not.toContain(rig.path("lock"));
    expect(await rig.supervisor.stop(job.id)).toEqual({ verdict: "stopped" });
  });

  test("starts nothing when the intent is refused", async (context) => {
    const rig = new Rig(context, kind);
    let keeper;
    const onIntent = (job) => {
      keeper = job.keeper.pid;
      throw new Error("no room for the record");
    };
    await expect(rig.start("touch ran", { onIntent })).rejects.toThrow("no room for the record");
    await until("the keeper to exit", () => !isAlive(keeper));
    expect(existsSync(rig.path("ran"))).toBe(false);
    expect(readdirSync(rig.path("jobs"))).toEqual([]);
  });

  test.for([0, 1])("starts nothing, and records why, with %i pages free at the commit", async (pages, context) => {
    needs(context, "namespaces");
    const rig = new Rig(context, kind);
    const smallDisk = ["unshare", "-m", "sh", "-c", 'mkdir jobs && mount -t tmpfs -o size=1m none jobs && "$@"', "-"];
    const start = [process.execPath, fixture("nearly-full.mjs"), JSON.stringify([rig.options, pages])];
    expect(await rig.outside([...smallDisk, ...start])).toEqual({ code: "START_FAILED", step: "record", ran: false });
  });

  test("does not confirm a start that it died before", async (context) => {
    const rig = new Rig(context, kind);
    const kill = (job) => process.kill(job.keeper.pid, "SIGKILL");
    const error = await rig.start("touch ran", { onIntent: kill }).catch((error) => error);
    expect(error.code).toBe("START_UNCONFIRMED");
    expect(await rig.supervisor.wait(error.jobId)).toMatchObject({ report: null, noReport: { cause: "not-written" } });
    expect(existsSync(rig.path("ran"))).toBe(false);
  });
});

test.for([
  ["portable", [process.execPath, join(BUILT_KEEPERS, "portable.cjs")]],
  ["native", [join(BUILT_KEEPERS, "lifesign-keeper")]],
])("the %s keeper refuses arguments of another version or form", ([kind, [program, ...first]], context) => {
  const { folder } = new Rig(context, kind);
  for (const args of [[], ["9", folder, "0", "0", "65536", "0", ""], ["1", folder, "soon", "0", "65536", "0", ""]]) {
    const result = spawnSync(program, [...first, ...args], { encoding: "utf8" });
    expect(result).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(/^usage: lifesign-keeper 1 /),
    });
  }
  expect(readdirSync(folder)).toEqual([]);
});

import { execFile, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { exactSpawn } from "@lifesign/internal/windows-command";
import { isAlive, UNDER_WINE } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { openSupervisor } from "../../src/index.js";
import { KEEPER, stubborn, WindowsRig } from "./rig.js";

const run = promisify(execFile);

test.for([
  [0, 1],
  [255, 1],
  [256, 2],
  [0xc0000005, 2],
  [0xffffffff, 2],
])("records exit code %i without a signal, in a report of version %i", async ([code, version]) => {
  const rig = new WindowsRig();
  const { job, report } = await rig.run(["cmd", "/c", `exit ${code | 0}`]);
  expect(report).toMatchObject({ exit: { code, signal: null }, stop: null, outputHeldOpen: false });
  expect(JSON.parse(readFileSync(rig.fileOf(job, "exit.json"), "utf8")).version).toBe(version);
});

test("knows the command and its keeper by identities that the probe verifies", async () => {
  const rig = new WindowsRig();
  const job = await rig.start(stubborn());
  expect(job.process.pid).toBe(await rig.pidIn("ready"));
  const alive = { verdict: "alive", verified: true };
  expect(rig.supervisor.observe(job)).toMatchObject({ presence: "present", keeper: alive, process: alive });
});

test("says why a command did not start", async () => {
  const rig = new WindowsRig();
  writeFileSync(rig.path("notes.txt"), "not a program");
  const errorOf = (command, options?) => rig.start(command, options).catch((error) => error);
  expect(await errorOf(["no-such-program"])).toMatchObject({
    message: "Cannot start no-such-program: no such file or directory (ENOENT).",
    startError: { step: "exec", code: "ENOENT" },
  });
  expect((await errorOf([".\\notes.txt"])).startError).toEqual({ step: "exec", code: "ENOEXEC" });
  expect((await errorOf(["cmd"], { cwd: rig.path("nowhere") })).startError).toEqual({ step: "cwd", code: "ENOENT" });
  expect((await errorOf(["cmd"], { cwd: rig.path("notes.txt") })).startError).toEqual({ step: "cwd", code: "ENOTDIR" });
  expect(() => rig.supervisor.checkStart(rig.recipe(["no-such-program"]))).toThrow(/ENOENT/);
});

test("starts nothing, and leaves no folder, when the intent is refused", async () => {
  const rig = new WindowsRig();
  const onIntent = () => {
    throw new Error("refused");
  };
  await expect(rig.start(["cmd", "/c", "echo ran> ran"], { onIntent })).rejects.toThrow("refused");
  expect([readdirSync(rig.options.directory), existsSync(rig.path("ran"))]).toEqual([[], false]);
});

test.for([
  [{ stopSignal: "INT" }, /Windows has no signals/],
  [{ stopScope: "main" }, /main process alone/],
  [{ conditions: { umask: 0o077 } }, /no umask/],
  [{ conditions: { limits: { nofile: "10:10" } } }, /no resource limits/],
])("refuses %j, which cannot hold", async ([options, message]) => {
  const error = await new WindowsRig().start(["cmd"], options).catch((failure) => failure);
  expect(error).toMatchObject({ code: "INVALID_OPTION", message: expect.stringMatching(message) });
});

test("has only the native keeper", async () => {
  const rig = new WindowsRig();
  expect(await rig.supervisor.checkKeeper()).toMatchObject({ kind: "native", passedOver: [] });
  const forced = openSupervisor({ ...rig.options, keeper: "portable" });
  await expect(forced.start(rig.recipe(["cmd"]))).rejects.toThrow("does not run on Windows");
  expect(spawnSync(KEEPER, ["1"], { encoding: "utf8" })).toMatchObject({ status: 2, stderr: /^usage/ });
});

test("runs the command in the priority class of its niceness, or reports that it could not", async () => {
  const { stdout, report } = await new WindowsRig().run("console.log(os.getPriority())", { conditions: { nice: 12 } });
  // Wine ignores the class that a process is created with.
  expect([stdout, report.unrestored]).toEqual(UNDER_WINE ? ["0\n", ["nice"]] : ["10\n", undefined]);
});

test("a job outlives its starter, and holds none of its pipes", async () => {
  const rig = new WindowsRig();
  const [program, ...args] = rig.caller("start", rig.recipe(stubborn()));
  const job = JSON.parse((await run(program, args)).stdout);
  expect(isAlive(await rig.pidIn("ready"))).toBe(true);
  expect(rig.supervisor.observe(job.id).presence).toBe("present");
});

test("a job that another job started outlives that one", async () => {
  const rig = new WindowsRig();
  const outer = await rig.run(rig.caller("start", rig.recipe(stubborn())));
  expect(outer.report).toMatchObject({ exit: { code: 0 }, stop: null, outputHeldOpen: false });
  const inner = JSON.parse(outer.stdout);
  expect(inner.confined).toBe(outer.job.confined);
  expect(isAlive(await rig.pidIn("ready"))).toBe(true);
  expect(await rig.supervisor.stop(inner.id, { graceMs: 0 })).toEqual({ verdict: "stopped" });
});

test("says so when the starter's Job Object forbids breakaway", async () => {
  const rig = new WindowsRig();
  // A check runs in such a Job Object, and its output goes to stderr.
  const { file, args, options } = exactSpawn(rig.caller("start", rig.recipe(stubborn())));
  const { stderr } = await run(KEEPER, ["--check", "0", file, [options.argv0, ...args].join(" ")]);
  const job = JSON.parse(stderr);
  expect([job.confined, rig.supervisor.get(job.id).confined]).toEqual([true, true]);
  expect(await rig.supervisor.wait(job.id)).toMatchObject({ presence: "absent", report: { exit: null } });
});

test("serves a state folder with spaces, other scripts and over 260 characters", async () => {
  const rig = new WindowsRig(`${"задачи 作业 ".repeat(8)}x/`.repeat(4));
  const job = await rig.start("process.stdin.pipe(process.stdout)", { stdin: true });
  await rig.supervisor.send(job, "typed", { eof: true });
  await rig.end(job);
  expect((await rig.bytes(job)).toString()).toBe("typed");
  rig.supervisor.remove(job);
  expect(readdirSync(rig.options.directory)).toEqual([]);
});

test("runs a job in a folder of over 260 characters by its short names, or says that it is too long", async () => {
  const rig = new WindowsRig();
  const cwd = rig.path(...Array(4).fill("a long folder name ".repeat(4).trim()));
  mkdirSync(cwd, { recursive: true });
  const outcome = await rig.run(["cmd", "/c", "echo x> here"], { cwd }).catch((error) => error.startError);
  if (outcome.report) expect(readdirSync(cwd)).toEqual(["here"]);
  else expect(outcome).toEqual({ step: "cwd", code: "ENAMETOOLONG" });
});

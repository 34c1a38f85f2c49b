import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { isAlive, killProcess, skipUnderWine, until } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { isLifelineHeld, wakeKeeper } from "../../src/files/lifeline.js";
import { LONG_MS, leaveBehind, stubborn, WindowsRig } from "./rig.js";

const STOPPED = { verdict: "stopped" };
/** Its grandchild has no living parent, no mark, and no console. */
const ESCAPING = leaveBehind(leaveBehind(stubborn("escaped")));

test("a stop first sends Ctrl-Break, which lets the job clean up", async (context) => {
  skipUnderWine(context, "does not deliver Ctrl-Break");
  const rig = new WindowsRig();
  const job = await rig.start(`${stubborn()} process.on("SIGBREAK", () => { console.log("bye"); process.exit(7); })`);
  await rig.pidIn("ready");
  expect(await rig.supervisor.stop(job, { graceMs: 20_000 })).toEqual(STOPPED);
  expect(await rig.end(job)).toMatchObject({ exit: { code: 7 }, stop: { cause: "request" } });
  expect((await rig.bytes(job)).toString()).toBe("bye\n");
});

test("a stop ends the whole tree by force once the grace is over, and not before", async () => {
  const rig = new WindowsRig();
  const job = await rig.start(ESCAPING + stubborn());
  const pids = [await rig.pidIn("ready"), await rig.pidIn("escaped")];
  const listed = () => rig.supervisor.processes(job).members.map(({ identity }) => identity.pid);
  await expect.poll(listed, { timeout: 60_000 }).toEqual(expect.arrayContaining(pids));
  expect(await rig.supervisor.stop(job, { graceMs: 500 })).toEqual(STOPPED);
  const { exit, stop } = await rig.end(job);
  expect([exit.code, exit.signal, stop.cause]).toEqual([1, null, "request"]);
  expect(exit.at - stop.at).toBeGreaterThan(450);
  expect(pids.filter(isAlive)).toEqual([]);
});

test("the host of the keeper's console is not one of the job's processes", async () => {
  const rig = new WindowsRig();
  const job = await rig.start(stubborn());
  const pid = await rig.pidIn("ready");
  expect(rig.supervisor.processes(job).members.map(({ identity }) => identity.pid)).toEqual([pid]);
  expect(await rig.supervisor.stop(job, { graceMs: 0 })).toEqual(STOPPED);
});

test("a second stop brings the end forward", async () => {
  const rig = new WindowsRig();
  const job = await rig.start(stubborn());
  await rig.pidIn("ready");
  const first = rig.supervisor.stop(job, { graceMs: LONG_MS });
  await until("the stop to begin", () => rig.supervisor.observe(job).report.stop);
  expect(await Promise.all([first, rig.supervisor.stop(job, { graceMs: 0 })])).toEqual([STOPPED, STOPPED]);
});

test("a timeout stops a job that never stops writing", async () => {
  const { report } = await new WindowsRig().run('for (;;) fs.writeSync(1, "x".repeat(100))', {
    timeoutMs: 1_500,
    graceMs: 0,
  });
  expect(report.stop.cause).toBe("timeout");
});

test("what a command leaves behind is ended, and the command's result stands", async () => {
  const rig = new WindowsRig();
  const script = `${ESCAPING} setInterval(() => fs.existsSync("escaped") && fs.statSync("escaped").size && process.exit(3), 20)`;
  const { report } = await rig.run(script, { graceMs: 0 });
  expect(report).toMatchObject({ exit: { code: 3 }, stop: { cause: "leftovers" } });
  expect(isAlive(await rig.pidIn("escaped"))).toBe(false);
});

test("a job that keeps its children ends when its Job Object is empty", async () => {
  const rig = new WindowsRig();
  const job = await rig.start(ESCAPING, { keepChildren: true });
  const escaped = await rig.pidIn("escaped");
  await until("the command's exit", () => rig.supervisor.observe(job).report.exit);
  expect(rig.supervisor.observe(job).presence).toBe("present");
  await killProcess(escaped);
  expect(await rig.end(job)).toMatchObject({ exit: { code: 0 }, stop: null });
});

test("a job whose keeper is killed lives on, can be stopped whole, and has no result", async () => {
  const rig = new WindowsRig();
  const job = await rig.start(ESCAPING + stubborn());
  const pids = [await rig.pidIn("ready"), await rig.pidIn("escaped")];
  await until("the keeper to list it", () =>
    rig.supervisor.processes(job).members.some(({ identity }) => identity.pid === pids[1]),
  );
  await killProcess(job.keeper.pid);
  await until("the keeper's death", () => rig.supervisor.observe(job).keeper.verdict === "gone");
  expect([rig.supervisor.observe(job).presence, pids.every(isAlive)]).toEqual(["present", true]);
  expect(await rig.supervisor.stop(job, { graceMs: 0 })).toEqual(STOPPED);
  expect([(await rig.end(job)).exit, pids.filter(isAlive)]).toEqual([null, []]);
});

test("the lifeline is held while the keeper lives, and a ring without a request changes nothing", async () => {
  const rig = new WindowsRig();
  const job = await rig.start("process.stdin.resume()", { stdin: true });
  const folder = rig.fileOf(job, "");
  expect(Array.from({ length: 200 }, () => wakeKeeper(folder))).not.toContain(false);
  await rig.supervisor.send(job, "", { eof: true });
  expect(await rig.end(job)).toMatchObject({ exit: { code: 0 }, stop: null });
  await until("the lifeline to close", () => !isLifelineHeld(folder));
});

test("an adopted child is captured and stopped, with no invented signal", async () => {
  const rig = new WindowsRig();
  const child = spawn(process.execPath, ["-e", `console.log("hello"); ${stubborn()}`], { cwd: rig.folder });
  const job = await rig.supervisor.adopt(child);
  await rig.pidIn("ready");
  expect(await rig.supervisor.stop(job, { graceMs: 0 })).toEqual(STOPPED);
  expect(await rig.end(job)).toMatchObject({ exit: { code: 1, signal: null }, stop: { cause: "request" } });
  expect((await rig.bytes(job)).toString()).toBe("hello\n");
});

test("a check runs through cmd.exe beside its job, and takes along what it started", async () => {
  const rig = new WindowsRig();
  const job = await rig.start(stubborn(), { env: { ...rig.env, CODE: "300" } });
  expect(await rig.supervisor.runCheck(job.id, 'echo "a & b"> checked && exit %CODE%')).toEqual({
    code: 300,
    signal: null,
    unrestored: [],
  });
  expect(existsSync(rig.path("checked"))).toBe(true);

  const limit = new AbortController();
  const script = Buffer.from(ESCAPING + stubborn("check")).toString("hex");
  const line = `"${process.execPath}" -e "eval(Buffer.from('${script}','hex').toString())"`;
  const check = rig.supervisor.runCheck(job.id, line, { signal: limit.signal });
  const pids = [await rig.pidIn("check"), await rig.pidIn("escaped")];
  limit.abort();
  await expect(check).rejects.toMatchObject({ name: "AbortError" });
  await until("the check's processes to end", () => !pids.some(isAlive));
});

import { readFileSync, writeFileSync } from "node:fs";
import { isAlive, startProcess, until } from "@lifesign/testkit";
import { describe, expect, test } from "vitest";
import { IS_MAC, KEEPERS, LONG_MS, Rig, SETSID, UNMARKED, WITH_POSIX } from "../rig.js";

const STOPPED = { verdict: "stopped" };
const AWAIT_GO = "until [ -e go ]; do sleep 0.02; done";
const stubborn = (name: string) => `sh -c 'trap "" TERM; echo $$ > ${name}; exec sleep 600'`;
/** macOS hides the environment of its own programs, so a process that only its mark gives away must be another. */
const stubbornNode = (name: string) =>
  `"${process.execPath}" -e 'process.on("SIGTERM", () => {}); fs.writeFileSync("${name}", process.pid + "\\n"); setTimeout(() => {}, ${LONG_MS})'`;

describe.each(WITH_POSIX)("the %s keeper", (kind) => {
  test("gives leftovers a moment to finish, then stops them, and the command's result stands", async (context) => {
    const rig = new Rig(context, kind);
    const script = `${UNMARKED} ${stubborn("left")} & until [ -s left ]; do sleep 0.02; done; exit 3`;
    const { report } = await rig.run(script, { graceMs: 20 });
    expect(report).toMatchObject({ exit: { code: 3 }, stop: { cause: "leftovers" }, outputHeldOpen: false });
    expect(report.stop.at - report.exit.at).toBeGreaterThan(240);
    expect(isAlive(await rig.pidIn("left"))).toBe(false);
  });

  test("with keepChildren, runs until the last process ends, and keeps its output", async (context) => {
    const rig = new Rig(context, kind);
    const job = await rig.start(`(${AWAIT_GO}; echo late) & exit 2`, { keepChildren: true });
    expect(await rig.reports(job, "exit")).toMatchObject({ exit: { code: 2 }, endedAt: null });
    expect(rig.supervisor.observe(job).presence).toBe("present");
    writeFileSync(rig.path("go"), "");
    expect(await rig.end(job)).toMatchObject({ exit: { code: 2 }, stop: null });
    expect((await rig.bytes(job)).toString()).toBe("late\n");
  });
});

describe.each(WITH_POSIX.filter((kind) => kind !== "posix"))("the %s keeper", (kind) => {
  test("stops what has left the session, its parent or the mark, and touches no bystander", async (context) => {
    const rig = new Rig(context, kind);
    const bystander = startProcess("sleep", ["600"], { detached: true });
    const marked = IS_MAC || kind.startsWith("macos") ? stubbornNode : stubborn;
    const escapes = [
      `(${SETSID} ${marked("marked")} &)`,
      `(${UNMARKED} ${stubborn("session")} &)`,
      `${UNMARKED} ${SETSID} ${stubborn("child")} &`,
    ];
    const job = await rig.start(`${escapes.join("\n")} wait`, { graceMs: 50 });
    const pids = await Promise.all(["marked", "session", "child"].map((name) => rig.pidIn(name)));
    const listed = () => rig.supervisor.processes(job).members.map(({ identity }) => identity.pid);
    await until("all of them to be listed", () => pids.every((pid) => listed().includes(pid)));
    process.kill(job.keeper.pid, "SIGUSR2");
    await rig.end(job);
    expect([...pids, bystander.pid].filter(isAlive)).toEqual([bystander.pid]);
  });
});

describe.each(KEEPERS)("the %s keeper", (kind) => {
  test("with keepChildren, follows an unmarked child that hands over to another", async (context) => {
    const rig = new Rig(context, kind);
    const relay = `${UNMARKED} sh -c '${AWAIT_GO}; sleep 600 & echo $! > second; echo $$ > first' &`;
    const job = await rig.start(relay, { keepChildren: true });
    await rig.reports(job, "exit");
    writeFileSync(rig.path("go"), "");
    const [first, second] = [await rig.pidIn("first"), await rig.pidIn("second")];
    await until("the first to exit", () => !isAlive(first));
    expect(await rig.supervisor.stop(job)).toEqual(STOPPED);
    expect(await rig.end(job)).toMatchObject({ exit: { code: 0 }, stop: { cause: "request" } });
    expect(isAlive(second)).toBe(false);
  });

  test("with keepChildren, still keeps the timeout", async (context) => {
    const { report } = await new Rig(context, kind).run("sleep 600 &", { keepChildren: true, timeoutMs: 400 });
    expect(report).toMatchObject({ stop: { cause: "timeout" }, outputHeldOpen: false });
  });

  test.for(["stop", "end"])("leaves a job that was started inside its own, at its %s", async (how, context) => {
    const rig = new Rig(context, kind);
    const inner = rig.caller("start", rig.recipe(["sleep", "600"]));
    const script = `"$@" > draft && mv draft inner.json && echo $$ > ready; ${how === "stop" ? "exec sleep 600" : ""}`;
    const outer = await rig.start(["sh", "-c", script, "-", ...inner], { graceMs: LONG_MS });
    await rig.pidIn("ready");
    if (how === "stop") expect(await rig.supervisor.stop(outer)).toEqual(STOPPED);
    const stop = how === "stop" ? { cause: "request" } : null;
    expect(await rig.end(outer)).toMatchObject({ stop, outputHeldOpen: false });

    const job = JSON.parse(readFileSync(rig.path("inner.json"), "utf8"));
    expect(isAlive(job.process.pid)).toBe(true);
    expect(await rig.supervisor.stop(job)).toEqual(STOPPED);
    expect(await rig.end(job)).toMatchObject({ stop: { cause: "request" }, exit: { signal: "SIGTERM" } });
  });

  test("leaves the daemon that its job started", async (context) => {
    const rig = new Rig(context, kind);
    const daemon = `${SETSID} bash -c 'exec -a lifesign-daemon sleep 600' > /dev/null 2>&1 & echo $! > daemon`;
    const { report } = await rig.run(
      `${daemon}; until ps -o args= -p $! | grep -q ^lifesign-daemon; do sleep 0.02; done`,
    );
    expect(report.stop).toBeNull();
    expect(isAlive(await rig.pidIn("daemon"))).toBe(true);
  });
});

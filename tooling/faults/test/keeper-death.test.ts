import { existsSync } from "node:fs";
import { isAlive, killProcess, needs, until } from "@lifesign/testkit";
import { beforeEach, describe, expect, test } from "vitest";
import { HOLD, KEEPERS, Scene } from "./fixtures/scene.js";

const LOST = { state: "ended", outcome: "lost", exitCode: null, signal: null, endedAt: null };

beforeEach((context) => needs(context, "linux"));

describe.for(KEEPERS)("with the %s keeper", (keeper) => {
  test("a silent job whose keeper is killed runs on, can be stopped, and is then lost", async () => {
    const scene = new Scene(keeper);
    const job = await scene.start(`trap '' TERM; setsid sleep 900 & echo $! > child; ${HOLD}`, { graceMs: 20 });
    const child = await scene.pidIn("child");
    await killProcess(job.keeperPid);
    expect(await scene.monitor.show(job.id)).toMatchObject({
      state: "running",
      reason: expect.stringContaining("output is no longer captured"),
    });
    expect(await scene.monitor.stop(job.id)).toMatchObject({ verdict: "stopped", session: LOST });
    expect([job.pid, child].filter(isAlive)).toEqual([]);
  });

  test.for([
    ["output", "echo late"],
    ["error output", "echo late >&2"],
  ])("a job whose keeper is killed dies of SIGPIPE at its next %s, and is lost", async ([, write]) => {
    const scene = new Scene(keeper);
    const job = await scene.start(`echo early; ${HOLD}; (${write}); kill -l $? > signal; ${write}; : > survived`);
    await until("its output", () => scene.output(job.id));
    await killProcess(job.keeperPid);
    await scene.release();
    expect(await scene.monitor.wait(job.id)).toMatchObject(LOST);
    expect([scene.read("signal"), existsSync(scene.path("survived"))]).toEqual(["PIPE\n", false]);
    expect(await scene.output(job.id)).toBe("early\n");
  });

  test("a job that ignores SIGPIPE outlives its keeper, but its writes fail", async () => {
    const scene = new Scene(keeper);
    const job = await scene.start(`trap '' PIPE; ${HOLD}; LC_ALL=C env echo late 2> error; exec sleep 900`);
    await killProcess(job.keeperPid);
    await scene.release();
    await until("the write to fail", () => scene.read("error").includes("Broken pipe"));
    expect(await scene.monitor.show(job.id)).toMatchObject({ state: "running" });
    expect(await scene.monitor.stop(job.id)).toMatchObject({ verdict: "stopped", session: LOST });
  });

  test("a success that nobody saw is never reported, and the log so far is kept", async () => {
    const scene = new Scene(keeper);
    const job = await scene.start(`echo early; ${HOLD}; exit 0`);
    await until("its output", () => scene.output(job.id));
    await killProcess(job.keeperPid);
    const followed = [];
    for await (const { bytes } of (await scene.monitor.log(job.id)).read({ follow: true })) followed.push(bytes);
    expect(Buffer.concat(followed).toString()).toBe("early\n");
    await scene.release();
    const { code, stdout } = await scene.cli(["wait", job.id, "--json"]);
    expect({ code, ...JSON.parse(stdout) }).toMatchObject({ code: 125, ...LOST });
  });

  test("an exit that the keeper saw outlasts the keeper", async () => {
    const scene = new Scene(keeper);
    const job = await scene.start("sleep 900 & echo $! > child; exit 7", { keepChildren: true });
    await until("the exit to be seen", () => scene.read(`state/jobs/${job.id}/state.json`).includes('"code":7'));
    await killProcess(job.keeperPid);
    expect(await scene.monitor.show(job.id)).toMatchObject({ state: "running" });
    await killProcess(await scene.pidIn("child"));
    expect(await scene.monitor.wait(job.id)).toMatchObject({ outcome: "failed", exitCode: 7 });
  });

  test("a job that ends under a frozen keeper is not lost, and a late stop does not claim it", async () => {
    const scene = new Scene(keeper);
    const job = await scene.start(`${HOLD}; exit 7`);
    process.kill(job.keeperPid, "SIGSTOP");
    await until("the keeper to freeze", async () => (await scene.monitor.show(job.id)).reason.includes("is paused"));
    await scene.release();
    expect(await scene.becomes(job.id, "stopping")).toMatchObject({ outcome: null, exitCode: null });
    expect(await scene.monitor.stop(job.id)).toMatchObject({ session: { outcome: "failed", exitCode: 7 } });
  });
});

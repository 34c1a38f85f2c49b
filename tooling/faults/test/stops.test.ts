import { once } from "node:events";
import { readFileSync } from "node:fs";
import { CLI, isAlive, killProcess, needs, startProcess, until } from "@lifesign/testkit";
import { beforeEach, describe, expect, test } from "vitest";
import { HOLD, KEEPERS, Scene } from "./fixtures/scene.js";

const LIFESIGN = `"${process.execPath}" "${CLI}"`;

beforeEach((context) => needs(context, "linux"));

describe.for(KEEPERS)("with the %s keeper", (keeper) => {
  test("a stop ends three nested shells, one of them in a new session and deaf to SIGTERM", async () => {
    const scene = new Scene(keeper);
    scene.write("inner.sh", `trap '' TERM; echo $$ > inner; ${HOLD}`);
    scene.write("middle.sh", "echo $$ > middle; setsid sh inner.sh & wait");
    const job = await scene.start("sh middle.sh & wait", { graceMs: 50 });
    const pids = [job.pid, await scene.pidIn("middle"), await scene.pidIn("inner")];
    expect(await scene.monitor.stop(job.id)).toMatchObject({ verdict: "stopped", session: { outcome: "stopped" } });
    expect(pids.filter(isAlive)).toEqual([]);
  });

  test("a grandchild that holds the output open neither delays nor changes the result", async () => {
    const scene = new Scene(keeper);
    const job = await scene.start("sleep 900 & echo $! > child; echo last; exit 3");
    expect(await scene.monitor.wait(job.id)).toMatchObject({
      outcome: "failed",
      exitCode: 3,
      reason: expect.stringContaining("left behind were stopped"),
    });
    expect(await scene.output(job.id)).toBe("last\n");
    expect(isAlive(await scene.pidIn("child"))).toBe(false);
  });

  test("neither a stop nor the job's own kill 0 reaches the shell that launched it", async () => {
    const scene = new Scene(keeper);
    const job = `trap "" USR1; kill -USR1 0; echo $$ > ready; exec sleep 900`;
    const script = `${LIFESIGN} run --name job -- sh -c '${job}'; ${HOLD}; exit 42`;
    const launcher = startProcess("sh", ["-c", script], { cwd: scene.folder, env: scene.env, detached: true });
    const exited = once(launcher, "exit");
    await scene.pidIn("ready");
    expect(await scene.monitor.stop("job")).toMatchObject({ session: { outcome: "stopped", signal: "SIGTERM" } });
    await scene.release();
    expect(await exited).toEqual([42, null]);
  });

  test("a job survives the hangup of the terminal that launched it", async (context) => {
    needs(context, "script");
    const scene = new Scene(keeper);
    const line = `echo $$ > shell; exec ${LIFESIGN} run --follow --name job -- sh -c 'echo $$ > ready; ${HOLD}; echo after; exit 7'`;
    const terminal = startProcess("script", ["-qc", line, "/dev/null"], {
      cwd: scene.folder,
      env: scene.env,
      stdio: "pipe",
    });
    const [follower] = [await scene.pidIn("shell"), await scene.pidIn("ready")];
    await killProcess(terminal.pid);
    await until("the hangup to end the follower", () => !isAlive(follower));
    await scene.release();
    expect(await scene.monitor.wait("job")).toMatchObject({ outcome: "failed", exitCode: 7 });
    expect(await scene.output("job")).toBe("after\n");
  });

  test("a frozen job is paused, and a stop wakes it to handle SIGTERM", async () => {
    const scene = new Scene(keeper);
    const job = await scene.start(`trap 'exit 3' TERM; kill -STOP $$; ${HOLD}`, { graceMs: 600_000 });
    await scene.becomes(job.id, "paused");
    expect(await scene.monitor.stop(job.id)).toMatchObject({ session: { outcome: "stopped", exitCode: 3 } });
  });
});

test("a zombie has ended, and a stop does not wait for its parent", async () => {
  const scene = new Scene();
  const script = "sleep 900 & echo $! > first; sleep 900 & echo $! > second; exec sleep 900";
  const parent = startProcess("sh", ["-c", script], { cwd: scene.folder, env: scene.env });
  const track = async (name) => scene.monitor.track({ pid: await scene.pidIn(name) });
  const [first, second] = [await track("first"), await track("second")];
  await until("the parent to stop reaping", () => readFileSync(`/proc/${parent.pid}/comm`, "utf8") === "sleep\n");
  await killProcess(first.pid);
  expect(await scene.monitor.show(first.id)).toMatchObject({ outcome: "lost", exitCode: null });
  expect(await scene.monitor.stop(second.id, { graceMs: 600_000 })).toMatchObject({ session: { outcome: "stopped" } });
  for (const { pid } of [first, second]) expect(readFileSync(`/proc/${pid}/stat`, "utf8")).toMatch(/\) Z /);
});

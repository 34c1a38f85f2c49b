import { once } from "node:events";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { isAlive, startProcess } from "@lifesign/testkit";
import { expect, onTestFinished, test } from "vitest";
import { fixture } from "./builds.js";
import { Rig } from "./rig.js";

const spawnIn = (rig: Rig, script: string, options = {}) =>
  startProcess("sh", ["-c", script], { cwd: rig.folder, env: rig.world.env, stdio: "pipe", ...options });

test("an adopted child gets a log and a result, and the app still reads its output", async (context) => {
  const rig = new Rig(context, "portable");
  const child = spawnIn(rig, "echo é; echo err >&2; exit 9");
  const seen = text(child.stdout.setEncoding("utf8"));
  const job = await rig.supervisor.adopt(child, { owner: "x" });
  expect(await rig.end(job.id)).toMatchObject({ exit: { code: 9 }, stop: null, process: { pid: child.pid } });
  expect(rig.supervisor.get(job.id)).toMatchObject({ keeperKind: "adopted", keeper: { pid: process.pid }, owner: "x" });
  expect([await seen, `${await rig.bytes(job, "stdout")}`, `${await rig.bytes(job, "stderr")}`]).toEqual([
    "é\n",
    "é\n",
    "err\n",
  ]);
});

test.for(["intact", "removed"])(
  "a stop from outside ends an adopted tree whose folder is %s, and signals neither the app nor its other children",
  async (folder, context) => {
    const rig = new Rig(context, "portable");
    const received = [];
    for (const signal of ["SIGUSR2", "SIGTERM", "SIGCONT"]) {
      const note = () => received.push(signal);
      process.on(signal, note);
      onTestFinished(() => void process.off(signal, note));
    }
    const sibling = startProcess("sleep", ["600"]);
    const child = spawnIn(rig, "(trap '' TERM; sleep 600 & echo $! > ready; wait) & wait");
    const job = await rig.supervisor.adopt(child);
    const grandchild = await rig.pidIn("ready");
    if (folder === "removed") rmSync(rig.path("jobs", job.id), { recursive: true });
    expect(await rig.outside(rig.caller("stop", job, { graceMs: 20 }))).toEqual({ verdict: "stopped" });
    expect([child.pid, grandchild, sibling.pid].filter(isAlive)).toEqual([sibling.pid]);
    expect(received).toEqual([]);
  },
);

test("an adopted child keeps its timeout, and a detached one loses its leftovers", async (context) => {
  const rig = new Rig(context, "portable");
  const slow = await rig.supervisor.adopt(spawnIn(rig, "exec sleep 600", { stdio: "ignore" }), { timeoutMs: 20 });
  const leaver = await rig.supervisor.adopt(spawnIn(rig, "sleep 600 & echo $! > left", { detached: true }));
  expect(await rig.end(slow)).toMatchObject({ stop: { cause: "timeout" }, exit: { signal: "SIGTERM" } });
  expect(await rig.end(leaver)).toMatchObject({ stop: { cause: "leftovers" }, exit: { code: 0 } });
  expect(isAlive(await rig.pidIn("left"))).toBe(false);
});

test.for(["ADMISSION_CLOSED", "INVALID_OPTION", "START_NOT_RECORDED"])(
  "a child that is refused with %s is stopped, so that it cannot leak",
  async (code, context) => {
    const rig = new Rig(context, "portable");
    if (code === "ADMISSION_CLOSED") rig.supervisor.closeAdmission({ owner: "x" });
    if (code === "START_NOT_RECORDED") writeFileSync(rig.path("jobs"), "");
    const child = spawnIn(rig, "exec sleep 600");
    const options = { owner: "x", graceMs: code === "INVALID_OPTION" ? -1 : 0 };
    await expect(rig.supervisor.adopt(child, options)).rejects.toMatchObject({ code });
    expect(isAlive(child.pid)).toBe(false);
  },
);

test("a child that has exited cannot be adopted", async (context) => {
  const rig = new Rig(context, "portable");
  const child = spawnIn(rig, "true");
  await once(child, "exit");
  await expect(rig.supervisor.adopt(child)).rejects.toMatchObject({ code: "INVALID_OPTION" });
  expect(rig.supervisor.list().jobs).toEqual([]);
});

test("an adopted child that outlives its app can still be stopped", async (context) => {
  const rig = new Rig(context, "portable");
  const app = startProcess(process.execPath, [fixture("adopt.mjs"), rig.path("jobs")], {
    cwd: rig.folder,
    env: rig.world.env,
  });
  const pid = await rig.pidIn("ready");
  app.kill("SIGKILL");
  await once(app, "exit");
  const id = readFileSync(rig.path("id"), "utf8");
  expect(rig.supervisor.observe(id)).toMatchObject({ presence: "present", keeper: { verdict: "gone" } });
  expect(await rig.supervisor.stop(id)).toEqual({ verdict: "stopped" });
  expect(isAlive(pid)).toBe(false);
});

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { needs, until } from "@lifesign/testkit";
import { beforeEach, describe, expect, test } from "vitest";
import { compilePreload } from "./fixtures/preloads.js";
import { HOLD, Scene } from "./fixtures/scene.js";
import { expectInvariants, hasExitRecord, resultOf, runsIn, SIGN, SWEEP_TIMEOUT, sweep } from "./fixtures/sweep.js";

const LASTING = `${SIGN}; ${HOLD}`;

let shim;
beforeEach((context) => {
  needs(context, "linux", "cc");
  shim = compilePreload("crash");
});

/** Runs a command line that is killed at a step, and gives the fatal call. */
async function crash(scene, step, ...args) {
  scene.close();
  const env = { LD_PRELOAD: shim, CRASH_PLAN: scene.write("plan", String(step)) };
  const { code, stderr } = await scene.cli(args, { env });
  const call = scene.read("plan.hit");
  expect(code, stderr).toBe(call ? null : 0);
  return call;
}

async function lastingJob(scene, options) {
  const job = await scene.start(LASTING, options);
  await until("it to sign", () => runsIn(scene).length > 0);
  return job;
}

/** A job that has ended, and whose result no reader has saved yet. */
async function unreadJob(scene) {
  const { id } = await scene.start(`echo output; ${HOLD}; exit 7`);
  await scene.release();
  await until("its exit record", () => hasExitRecord(scene, id));
  return id;
}

describe("a command that is killed at any step", SWEEP_TIMEOUT, () => {
  test("run leaves a recorded job or nothing", (context) =>
    sweep(context, 37, async (step) => {
      const scene = new Scene();
      const call = await crash(scene, step, "run", "--", "sh", "-c", LASTING);
      const sessions = await expectInvariants(scene, ["not-started", "stopped SIGTERM"]);
      expect(call ? [0, 1] : [1]).toContain(sessions.length);
      return call;
    }));

  test("stop leaves a job that can be stopped", (context) =>
    sweep(context, 17, async (step) => {
      const scene = new Scene();
      const call = await crash(scene, step, "stop", (await lastingJob(scene)).id);
      expect(await expectInvariants(scene, ["stopped SIGTERM"])).toHaveLength(1);
      return call;
    }));

  test("restart never leaves two copies", (context) =>
    sweep(context, 31, async (step) => {
      const scene = new Scene();
      const call = await crash(scene, step, "restart", (await lastingJob(scene)).id);
      const sessions = await expectInvariants(scene, ["not-started", "stopped SIGTERM"]);
      expect(call ? [1, 2] : [2]).toContain(sessions.length);
      return call;
    }));

  test("a reader that is saving a result leaves it to the next", (context) =>
    sweep(context, 17, async (step) => {
      const scene = new Scene();
      const id = await unreadJob(scene);
      const call = await crash(scene, step, "ls");
      expect(await expectInvariants(scene, ["failed 7"])).toHaveLength(1);
      expect(await scene.output(id)).toBe("output\n");
      return call;
    }));

  test("prune leaves a true result or none, and spares a live job", (context) =>
    sweep(context, 29, async (step) => {
      const scene = new Scene();
      const [ended, live] = [await unreadJob(scene), await lastingJob(scene)];
      const call = await crash(scene, step, "prune");
      expect(await scene.monitor.show(live.id)).toMatchObject({ state: "running" });
      for (const session of await expectInvariants(scene, ["failed 7", "stopped SIGTERM"])) {
        expect(resultOf(session)).toBe(session.id === ended ? "failed 7" : "stopped SIGTERM");
      }
      await scene.monitor.prune();
      expect(readdirSync(join(scene.home, "jobs"))).toEqual([]);
      scene.close();
      return call;
    }));

  test("doctor --repair can be run again, and every job comes back", (context) =>
    sweep(context, 53, async (step) => {
      const scene = new Scene();
      await unreadJob(scene);
      await lastingJob(scene);
      scene.close();
      scene.write("state/lifesign.db", "not a database ".repeat(500));
      const call = await crash(scene, step, "doctor", "--repair");
      await scene.monitor.repair();
      expect(await expectInvariants(scene, ["failed 7", "stopped SIGTERM"])).toHaveLength(2);
      return call;
    }));
});

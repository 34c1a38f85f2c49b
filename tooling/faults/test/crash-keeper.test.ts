import { rmSync } from "node:fs";
import { isAlive, needs, until } from "@lifesign/testkit";
import { beforeEach, describe, expect, test } from "vitest";
import { compilePreload, wrapKeeper } from "./fixtures/preloads.js";
import { HOLD, KEEPERS, Scene } from "./fixtures/scene.js";
import { expectInvariants, runsIn, SIGN, SWEEP_TIMEOUT, sweep } from "./fixtures/sweep.js";

let shim;
beforeEach((context) => {
  needs(context, "linux", "cc", "bash");
  shim = compilePreload("crash");
});

describe.for(KEEPERS)("a %s keeper that is killed at any step", SWEEP_TIMEOUT, (keeper) => {
  const stride = keeper === "native" ? 3 : 7;

  function doomedScene() {
    const scene = new Scene(keeper);
    Object.assign(scene.options, wrapKeeper(keeper, { LD_PRELOAD: shim, CRASH_PLAN: scene.path("plan") }));
    return scene;
  }

  /** Starts a job unharmed, and counts its keeper's steps from then on. */
  async function armed(scene, step, script) {
    const job = await scene.start(script, { graceMs: 50 });
    await until("it to sign", () => runsIn(scene).length > 0);
    scene.write("plan", String(step));
    return job;
  }

  test("of a start leaves no process off the record", (context) =>
    sweep(context, stride, async (step) => {
      const scene = doomedScene();
      scene.write("plan", String(step));
      // It drops the mark in its environment, which would otherwise give it away.
      const failure = await scene.start(`${SIGN}; exec env -i HOME="$HOME" sh -c "${HOLD}"`).then(
        () => undefined,
        (error) => error.code ?? error,
      );
      rmSync(scene.path("plan"));
      const call = scene.read("plan.hit");
      expect(call ? ["KEEPER_UNAVAILABLE", "START_UNCONFIRMED", undefined] : [undefined]).toContain(failure);
      const sessions = await expectInvariants(scene, call ? ["not-started", "lost"] : ["stopped SIGTERM"]);
      expect(sessions).toHaveLength(failure === "KEEPER_UNAVAILABLE" ? 0 : 1);
      if (failure === "KEEPER_UNAVAILABLE") expect(runsIn(scene)).toEqual([]);
      return call;
    }));

  test("of an exit gives the true code or none", (context) =>
    sweep(context, stride, async (step) => {
      const scene = doomedScene();
      const job = await armed(scene, step, `trap '' PIPE; sleep 900 & ${SIGN}; ${HOLD}; echo output; exit 7`);
      await scene.release();
      await until("the keeper and the command to end", () => !isAlive(job.keeperPid) && !isAlive(job.pid));
      const call = scene.read("plan.hit");
      const [session] = await expectInvariants(scene, call ? ["failed 7", "lost"] : ["failed 7"]);
      // Only an exit record gives a time of ending, and it is written after the log is complete.
      expect(session.endedAt ? ["output\n"] : ["", "output\n"]).toContain(await scene.output(job.id));
      return call;
    }));

  test("of a stop leaves the caller to finish it", (context) =>
    sweep(context, stride, async (step) => {
      const scene = doomedScene();
      const job = await armed(scene, step, `trap '' TERM; setsid sleep 900 & ${SIGN}; ${HOLD}`);
      expect(await scene.monitor.stop(job.id)).toMatchObject({ verdict: "stopped", session: { state: "ended" } });
      expect(isAlive(job.pid)).toBe(false);
      await until("the keeper to end", () => !isAlive(job.keeperPid));
      const call = scene.read("plan.hit");
      await expectInvariants(scene, call ? ["stopped SIGKILL", "lost"] : ["stopped SIGKILL"]);
      return call;
    }));
});

import { readFileSync } from "node:fs";
import { isAlive, killProcess } from "@lifesign/testkit";
import { describe, expect, test } from "vitest";
import { LONG_MS, pause, Rig, WITH_POSIX } from "../rig.js";

/** Notes a SIGTERM, and otherwise works until the file `drain` exists. */
const WORKER = `sh -c 'trap "echo worker-signalled >> notes; exit" TERM; echo $$ > worker; until [ -e drain ]; do sleep 0.02; done; echo drained >> notes' 2> /dev/null`;

describe.each([...WITH_POSIX, "dead"])("with a %s keeper", (kind) => {
  async function start(context, script, options) {
    const rig = new Rig(context, kind === "dead" ? "native" : kind);
    // A job whose keeper has died has nowhere to write.
    const job = await rig.start(`exec > /dev/null 2>&1; ${script}`, { graceMs: LONG_MS, ...options });
    const worker = await rig.pidIn("worker");
    if (kind === "dead") await killProcess(job.keeper.pid);
    const stop = async () => {
      expect(await rig.supervisor.stop(job.id)).toEqual({ verdict: "stopped" });
      expect(isAlive(worker)).toBe(false);
      return readFileSync(rig.path("notes"), "utf8").trim().split("\n");
    };
    return { worker, stop };
  }

  test("a job gets its own stop signal", async (context) => {
    const script = "trap 'echo INT >> notes; exit' INT; echo $$ > worker; while :; do sleep 0.02; done";
    expect(await (await start(context, script, { stopSignal: "int" })).stop()).toEqual(["INT"]);
  });

  test("the main process alone is signalled, and can drain a worker that was paused", async (context) => {
    const script = `trap 'touch drain; wait; echo done >> notes; exit' TERM; ${WORKER} & wait`;
    const { worker, stop } = await start(context, script, { stopScope: "main" });
    await pause(worker);
    expect(await stop()).toEqual(["drained", "done"]);
  });

  test("what the main process leaves behind is signalled once it has exited", async (context) => {
    const script = `trap 'echo main >> notes; exit' TERM; ${WORKER} & wait`;
    expect(await (await start(context, script, { stopScope: "main" })).stop()).toEqual(["main", "worker-signalled"]);
  });

  test("the whole tree is gone after the grace", async (context) => {
    const script = `echo begun > notes; trap : TERM; ${WORKER} & while :; do wait; done`;
    expect(await (await start(context, script, { stopScope: "main", graceMs: 200 })).stop()).toEqual(["begun"]);
  });
});

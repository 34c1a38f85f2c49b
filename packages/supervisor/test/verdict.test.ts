import { rmSync } from "node:fs";
import { isAlive, until } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { Rig } from "./rig.js";

/** It exits with 0 when asked to stop, which is no success. */
const POLITE = "trap 'exit 0' TERM; echo $$ > ready; while :; do sleep 0.05; done";

test.for([
  ["true", {}, { outcome: "succeeded", exitCode: 0 }],
  ["sleep 600 & exit 0", {}, { outcome: "succeeded", reason: expect.stringContaining("left behind") }],
  ["exit 3", {}, { outcome: "failed", exitCode: 3, reason: "It exited with code 3." }],
  ["kill -KILL $$", {}, { outcome: "killed", exitCode: null, signal: "SIGKILL" }],
  ["exec sleep 600", { timeoutMs: 50 }, { outcome: "timed-out" }],
])("the verdict of `%s`", async ([script, options, expected], context) => {
  const rig = new Rig(context);
  const { job } = await rig.run(script, options);
  expect(rig.supervisor.verdict(job.id)).toMatchObject({ state: "ended", ...expected });
});

test("a live job has no outcome, and one that exits with 0 on a stop has not succeeded", async (context) => {
  const rig = new Rig(context);
  const job = await rig.start(POLITE);
  await rig.pidIn("ready");
  expect(rig.supervisor.verdict(job)).toMatchObject({ state: "running", outcome: null });
  await rig.supervisor.stop(job);
  expect(rig.supervisor.verdict(job)).toMatchObject({ outcome: "stopped", exitCode: 0 });
});

test("a job that dies after its keeper is lost, also once its report is gone", async (context) => {
  const rig = new Rig(context);
  const job = await rig.start("exec sleep 600");
  process.kill(job.keeper.pid, "SIGKILL");
  await until("the keeper to die", () => !isAlive(job.keeper.pid));
  expect(rig.supervisor.verdict(job).state).toBe("running");
  process.kill(job.process.pid, "SIGKILL");
  await rig.end(job);
  expect(rig.supervisor.verdict(job.id)).toMatchObject({ outcome: "lost", exitCode: null });
  rmSync(rig.path("jobs", job.id, "state.json"));
  expect(rig.supervisor.verdict(job).outcome).toBe("lost");
});

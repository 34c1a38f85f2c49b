import { closeSync, openSync, readdirSync } from "node:fs";
import { until } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { LONG_MS, stubborn, WindowsRig } from "./rig.js";

const EVERY_BYTE = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));

test("keeps the exact bytes of each stream, up to the last", async () => {
  const rig = new WindowsRig();
  const { job, report } = await rig.run(`
    const bytes = Buffer.alloc(3e6, Buffer.from(Array.from({ length: 256 }, (_, byte) => byte)));
    fs.writeSync(1, ""); fs.writeSync(1, bytes); fs.writeSync(2, "a\\r\\nb\\n\\x1a"); fs.writeSync(1, "end");`);
  const expected = Buffer.concat([Buffer.alloc(3e6, EVERY_BYTE), Buffer.from("end")]);
  expect((await rig.bytes(job, "stdout")).equals(expected)).toBe(true);
  expect([(await rig.bytes(job, "stderr")).toString(), report.outputHeldOpen]).toEqual(["a\r\nb\n\x1a", false]);
});

test("holds a log to its cap while a follower reads it, and loses nothing to a failure", async () => {
  const rig = new WindowsRig();
  const job = await rig.start('for (let i = 0; i < 2000; i++) console.log(i, "x".repeat(995 - String(i).length))', {
    maxLogBytes: 65_536,
  });
  let last = "";
  for await (const item of rig.supervisor.log(job).read({ follow: true }))
    if (item.type === "chunk") last = (last + Buffer.from(item.bytes)).slice(-997);
  expect(last).toMatch(/^1999 x+\n$/);
  expect(await rig.supervisor.log(job).stats()).toMatchObject({ droppedByFailure: 0 });
  expect(readdirSync(rig.fileOf(job, "log")).length).toBeLessThanOrEqual(17);
});

test("replaces its report once a reader has let go of it", async () => {
  const rig = new WindowsRig();
  const job = await rig.start(stubborn());
  await rig.pidIn("ready");
  const reader = openSync(rig.fileOf(job, "state.json"), "r");
  const stopping = rig.supervisor.stop(job, { graceMs: LONG_MS });
  await until(
    "the next report",
    () => readdirSync(rig.fileOf(job, "")).includes("state.json.draft") || rig.supervisor.observe(job).report.stop,
  );
  closeSync(reader);
  await until("the stop to be on record", () => rig.supervisor.observe(job).report.stop);
  expect(rig.supervisor.observe(job).presence).toBe("present");
  await Promise.all([stopping, rig.supervisor.stop(job, { graceMs: 0 })]);
});

test("removes a job the moment that it has ended, though a reader has its log open", async () => {
  const rig = new WindowsRig();
  const { job } = await rig.run(["cmd", "/c", "echo text"]);
  const reader = openSync(rig.fileOf(job, "log/counters"), "r");
  rig.supervisor.remove(job);
  expect(rig.supervisor.list()).toEqual({ jobs: [], unreadable: [] });
  closeSync(reader);
  rig.supervisor.sweep();
  expect(readdirSync(rig.options.directory)).toEqual([]);
});

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isAlive, until } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { FOREVER, setUp } from "./fixtures.js";
import { attend } from "./policy-world.js";

/** Cancelled jobs end without a process each, which is quick. */
async function endMany({ monitor, start }, count) {
  await monitor.setQueue("held", { paused: true });
  for (let index = 0; index < count; index++) await start("true", { queue: "held", owner: "filler" });
  return monitor.stopAll({ owner: "filler" });
}

test("every filter comes before the cap on ended sessions, and an open failure is never capped", async () => {
  const fixture = setUp();
  const { monitor, finish, start, listed } = fixture;
  await finish("exit 0", { name: "fine" });
  await finish("exit 1", { name: "seen" });
  await monitor.acknowledge("seen");
  await finish("exit 1", { name: "open" });
  await start(FOREVER, { name: "live" });
  await endMany(fixture, 55);

  const names = await listed();
  expect([names.slice(0, 2), names.length]).toEqual([["open", "live"], 52]);
  expect(await listed({ states: ["failed"] })).toEqual(["open", "seen"]);
  expect(await listed({ states: ["succeeded"] })).toEqual(["fine"]);
  expect(await listed({ states: ["running", "open-failure"] })).toEqual(["open", "live"]);
  expect(await listed({ where: ({ name }) => name === "fine" })).toEqual(["fine"]);
  expect(await listed({ kind: "agent" })).toEqual([]);
});

test("a failure stays open until it is acknowledged, restarted or removed, and a stop is none", async () => {
  const { monitor, finish, start, listed } = setUp();
  for (const name of ["acknowledged", "restarted", "removed"]) await finish("test -e mended", { name });
  await finish("kill -9 $$", { name: "killed" });
  await finish(FOREVER, { name: "slow", timeoutMs: 1 });
  await monitor.stop((await start(FOREVER)).id);
  const open = async () => (await listed({ states: ["open-failure"] })).sort();
  expect(await open()).toEqual(["acknowledged", "killed", "removed", "restarted", "slow"]);

  expect(await monitor.acknowledge("acknowledged")).toMatchObject({ outcome: "failed", openFailure: false });
  await monitor.remove("removed");
  await monitor.wait((await finish("touch mended")).id);
  await monitor.wait((await monitor.restart("restarted")).id);
  expect(await open()).toEqual(["killed", "slow"]);
  expect(await monitor.acknowledgeFailures({ project: "elsewhere" })).toEqual([]);
  expect(await monitor.acknowledgeFailures()).toHaveLength(2);
  expect(await open()).toEqual([]);
});

test("a crash loop is one open failure, which any attempt's id closes", async () => {
  const { monitor, start } = setUp();
  const first = await start("exit 1", { name: "loop", restart: { policy: "always", max: 2, delayMs: 1 } });
  attend(monitor);
  await until("it to give up", async () => (await monitor.get("loop")).restart.gaveUp);
  const { sessions } = await monitor.list({ states: ["open-failure"] });
  expect(sessions.map(({ restart }) => restart.count)).toEqual([2]);
  expect(await monitor.acknowledge(first.id)).toMatchObject({ id: sessions[0].id, openFailure: false });
});

test("a name closes its open failure though a newer job has that name", async () => {
  const { monitor, finish } = setUp();
  const failed = await finish("exit 1", { name: "tests" });
  await finish("exit 0", { name: "tests" });
  expect(await monitor.acknowledge("tests")).toMatchObject({ id: failed.id, openFailure: false });
});

test("stopping all gives no queued job its turn, though places keep falling free", async () => {
  const { monitor, open, start } = setUp();
  const blocker = await start(FOREVER, { queue: "q" });
  for (let index = 0; index < 60; index++) await start("true", { queue: "q" });
  attend(open());
  await until("the first to run", async () => (await monitor.get(blocker.id)).pid);
  let ended;
  const onResult = () => (ended ??= monitor.stop(blocker.id));
  const { stops, failed } = await monitor.stopAll({}, { onResult });
  await ended;
  expect([failed, stops.filter(({ session }) => session.startedAt === null).length]).toEqual([[], 60]);
});

test("the retention limits spare an open failure until it is acknowledged", async () => {
  const { monitor, finish, listed } = setUp({ retention: { maxCount: 1 } });
  for (const [name, script] of Object.entries({ broken: "exit 1", old: "true", latest: "true" }))
    await finish(script, { name });
  await monitor.prune({ expired: true });
  expect(await listed()).toEqual(["broken", "latest"]);
  await monitor.acknowledge("broken");
  await monitor.prune({ expired: true });
  expect(await listed()).toEqual(["latest"]);
});

test("the failed run of a watched job is closed by its id, though the next run waits", async () => {
  const { monitor, finish } = setUp();
  const { id, openFailure } = await finish("exit 1", { watch: ["*.txt"] });
  expect([openFailure, (await monitor.acknowledge(id)).openFailure]).toEqual([true, false]);
});

test("stopping all reaches a restart that falls due only as the queued jobs are cancelled", async () => {
  const { monitor, start, world, listed } = setUp();
  const crashing = await start("until [ -e go ]; do sleep 0.02; done; exit 1", { restart: { policy: "on-failure" } });
  await start("true", { after: [crashing.id] });
  writeFileSync(join(world.folder, "go"), "");
  await until("its keeper to end", () => !isAlive(crashing.keeperPid));
  await monitor.stopAll({});
  expect(await listed({ states: ["queued", "running"] })).toEqual([]);
});

test("a memory limit does not cut short the grace of a stop that a person asked for", async () => {
  const { monitor, start, prints, world } = setUp();
  const script = "trap 'until [ -e go ]; do sleep 0.02; done; exit 0' TERM; echo up; sleep 600 & wait";
  const { id } = await start(script, { maxMemoryBytes: 2 ** 20, graceMs: 0 });
  await prints(id, "up");
  const stopping = monitor.stop(id, { graceMs: 60_000 });
  await until("the stop to begin", async () => (await monitor.get(id)).state === "stopping");
  const request = () => readFileSync(join(world.home, "jobs", id, "request"), "utf8");
  const asked = request();
  await monitor.applyPolicies();
  expect(request()).toBe(asked);
  writeFileSync(join(world.folder, "go"), "");
  expect((await stopping).session).toMatchObject({ outcome: "stopped", exitCode: 0 });
});

test("any run's id stops a watch for good, and restarting the failures does not bring it back", async () => {
  const { monitor, finish, listed } = setUp();
  const first = await finish("exit 1", { watch: ["*.txt"] });
  await monitor.wait((await monitor.restart(first.id)).id);
  await monitor.stop(first.id);
  expect((await monitor.restartFailures({})).restarted).toEqual([]);
  expect(await listed({ states: ["queued", "running"] })).toEqual([]);
});

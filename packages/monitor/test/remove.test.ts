import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { killProcess, until } from "@lifesign/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { FOREVER, setUp } from "./fixtures.js";
import { lockStore } from "./lock-store.js";

const names = ({ removed }) => removed.map(({ name }) => name).sort();

function minutesPass(minutes) {
  const now = Date.now;
  const clock = vi.spyOn(Date, "now").mockImplementation(() => now() + minutes * 60_000);
  onTestFinished(() => clock.mockRestore());
}

test("remove refuses a live job even by force, and deletes an ended one with its files", async () => {
  const { world, monitor, start } = setUp();
  const { id } = await start(FOREVER);
  const folder = join(world.home, "jobs", id);
  await expect(monitor.remove(id, { force: true })).rejects.toMatchObject({ code: "STILL_LIVE" });
  expect(existsSync(folder)).toBe(true);
  await monitor.stop(id);
  expect(await monitor.remove(id)).toMatchObject({ id, outcome: "stopped" });
  expect(existsSync(folder)).toBe(false);
  await expect(monitor.show(id)).rejects.toMatchObject({ code: "SESSION_NOT_FOUND" });
});

test("prune removes only ended sessions in its scope, and a dry run removes none", async () => {
  const { monitor, start, finish, listed, printed } = setUp();
  await start(FOREVER, { name: "live", project: "shop", owner: "a" });
  await finish("echo kept", { name: "one", project: "shop", owner: "a" });
  await finish("true", { name: "two", project: "shop", owner: "b" });
  await finish("true", { name: "three", project: "blog", owner: "a" });

  const rehearsal = await monitor.prune({ project: "shop", owner: "a", dryRun: true });
  expect(names(rehearsal)).toEqual(["one"]);
  expect(rehearsal.freedBytes).toBeGreaterThan(0);
  expect(await printed("one")).toBe("kept\n");
  expect(await monitor.prune({ project: "shop", owner: "a" })).toEqual(rehearsal);
  expect(names(await monitor.prune({ olderThanMs: 3_600_000 }))).toEqual([]);
  expect(names(await monitor.prune())).toEqual(["three", "two"]);
  expect(await listed({ all: true })).toEqual(["live"]);
});

test.for([
  ["count", { maxCount: 1 }, ["older"]],
  ["bytes", { maxBytes: 15_000 }, ["older"]],
  ["age", { maxAgeMs: 1 }, ["newer", "older"]],
])("retention by %s removes the oldest, and never a live job", async ([_, retention, expired]) => {
  const { monitor, start, finish } = setUp({ retention });
  await start(`head -c 20000 /dev/zero; ${FOREVER}`, { name: "live" });
  for (const name of ["older", "newer"]) await finish("head -c 10000 /dev/zero", { name });
  const ended = Date.now();
  await until("the clock to move", () => Date.now() > ended);
  expect(names(await monitor.prune({ expired: true }))).toEqual(expired);
});

test("a start applies retention, but spares a result that has only just come in", async () => {
  const { world, start, finish, listed } = setUp({ retention: { maxCount: 1 } });
  for (const name of ["older", "newer"]) await finish("true", { name });
  rmSync(join(world.home, "retention.stamp"));
  await start(FOREVER, { name: "soon" });
  expect(await listed({ states: ["ended"] })).toEqual(["newer", "older"]);
  minutesPass(11);
  await start(FOREVER, { name: "late" });
  expect(await listed({ all: true })).toEqual(["late", "soon", "newer"]);
});

test("the attempts of a crash loop keep to the size limit at once, and the latest result stays", async () => {
  const { monitor, start } = setUp({ retention: { maxBytes: 3_000_000 } });
  const restart = { policy: "on-failure", delayMs: 1, max: 5 };
  await start("head -c 1200000 /dev/zero; exit 1", { name: "loop", restart });
  await until("it to give up", async () => {
    await monitor.applyPolicies();
    const { restart } = await monitor.get("loop");
    await monitor.applyRetention();
    return restart.gaveUp;
  });
  const { sessions } = await monitor.list({ all: true });
  expect(sessions.map(({ restart }) => restart.count)).toEqual([5, 4]);
});

test("a stop by an old id reaches the latest attempt, though those between were removed", async () => {
  const { monitor, start } = setUp();
  const attempts = [await start(FOREVER, { name: "web", restart: { policy: "always", delayMs: 1 } })];
  while (attempts.length < 4) {
    const { id, pid } = attempts.at(-1);
    await killProcess(pid);
    await monitor.wait(id);
    await until("the next", async () => (await monitor.applyPolicies()) && (await monitor.get("web")).pid);
    attempts.push(await monitor.get("web"));
  }
  const [first, second, third, latest] = attempts.map(({ id }) => id);
  for (const id of [second, third]) await monitor.remove(id);
  expect(await monitor.stop(first)).toMatchObject({ session: { id: latest, outcome: "stopped" } });
});

test.for(["remove", "prune"])("%s keeps a restart that falls due while the store is busy", async (call) => {
  const { world, monitor, start } = setUp();
  const { id, pid } = await start(FOREVER, { restart: { policy: "always" } });
  await killProcess(pid);
  await until("its keeper to finish", () => existsSync(join(world.home, "jobs", id, "exit.json")));
  await lockStore(world, 1_500);
  await (call === "remove" ? monitor.remove(id) : monitor.prune());
  expect((await monitor.list()).sessions).toMatchObject([{ state: "queued", restartOf: id }]);
});

test("a removal that a locked store refuses leaves the log", async () => {
  const { world, monitor, start } = setUp();
  const { id } = await start("echo kept");
  await monitor.wait(id);
  await lockStore(world);
  await expect(monitor.remove(id)).rejects.toMatchObject({ code: "STORE_LOCKED" });
  expect(await world.ok("logs", id)).toBe("kept\n");
});

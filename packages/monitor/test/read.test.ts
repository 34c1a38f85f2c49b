import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openStore } from "@lifesign/store";
import { isAlive } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { FOREVER, setUp } from "./fixtures.js";

function storeEnded(home, sessions) {
  const store = openStore(join(home, "lifesign.db"));
  for (const { at = Date.now(), ...fields } of sessions) {
    const ending = { outcome: "lost", exitCode: null, signal: null, endedAt: at, noticedAt: at, reason: "It is gone." };
    store.sessions.create({ kind: "tracked", state: "ended", ending, ...fields });
  }
  store.close();
}

test("list puts open failures first, then live sessions, and its filters combine", async () => {
  const { monitor, start, finish, listed } = setUp();
  const { pid } = await start(FOREVER, { name: "web", project: "shop", owner: "a" });
  await monitor.track({ pid, name: "watched", project: "blog", owner: "a" });
  await finish("exit 1", { name: "build", project: "shop", owner: "b" });
  expect(await listed()).toEqual(["build", "watched", "web"]);
  expect(await listed({ states: ["ended", "paused"] })).toEqual(["build"]);
  expect(await listed({ kind: "tracked" })).toEqual(["watched"]);
  expect(await listed({ project: "shop" })).toEqual(["build", "web"]);
  expect(await listed({ project: "shop", owner: "a" })).toEqual(["web"]);
  expect(await listed({ owner: "nobody" })).toEqual([]);
});

test("list shows the last 50 endings of the last day, and says that it left some out", async () => {
  const { world, monitor, listed } = setUp();
  storeEnded(world.home, [{ name: "old", at: Date.now() - 25 * 3_600_000 }, ...Array(53).fill({ name: "recent" })]);
  expect(await listed()).toEqual(Array(50).fill("recent"));
  expect((await monitor.list()).warnings).toEqual([expect.stringMatching(/^More than 50 sessions/)]);
  expect(await listed({ all: true })).toEqual([...Array(53).fill("recent"), "old"]);
});

test("a ref is an id, a unique prefix, or the newest session of a name", async () => {
  const { world, monitor } = setUp();
  storeEnded(world.home, [
    { id: "abc111111111", name: "twin" },
    { id: "abc222222222", name: "twin" },
  ]);
  expect((await monitor.show("abc111111111")).id).toBe("abc111111111");
  expect((await monitor.show("abc1")).id).toBe("abc111111111");
  expect((await monitor.show("twin")).id).toBe("abc222222222");
  await expect(monitor.show("abc")).rejects.toMatchObject({ code: "AMBIGUOUS_REF" });
  for (const ref of ["", "%", "twi"])
    await expect(monitor.show(ref)).rejects.toMatchObject({ code: "SESSION_NOT_FOUND" });
});

test("show gives the evidence behind the verdict", async () => {
  const { monitor, start, prints } = setUp();
  const { id, pid, keeperPid } = await start(`echo hi; ${FOREVER}`);
  await prints(id, "hi");
  expect((await monitor.show(id)).evidence).toMatchObject([
    { source: "process", finding: `PID ${pid} is alive, identity verified` },
    { source: "keeper", finding: `PID ${keeperPid} is alive, identity verified` },
    { source: "log", finding: "3 bytes written" },
  ]);
});

test("each change enters the history once, however many read it", async () => {
  const { monitor, open, start } = setUp();
  const { id } = await start(FOREVER);
  const before = monitor.events({ sessionId: id });
  expect(before.map(({ type }) => type)).toEqual(["created", "state"]);
  await Promise.all([monitor.stop(id), open().wait(id), open().wait(id)]);
  const after = monitor.events({ after: before.at(-1).cursor }).map(({ type }) => type);
  expect(after.filter((type) => type !== "state")).toEqual(["ended"]);
  await monitor.remove(id);
  expect(monitor.events()).toMatchObject([{ type: "removed", sessionId: id }]);
});

test("a read-only monitor sees the truth, and changes nothing", async () => {
  const { world, monitor, open, start } = setUp();
  const { id, pid } = await start(FOREVER);
  const reader = open({ readOnly: true });
  const writes = [
    () => start("true", {}, reader),
    () => reader.track({ pid }),
    () => reader.stop(id),
    () => reader.signal(id, "TERM"),
    () => reader.restart(id),
    () => reader.remove(id),
    () => reader.prune(),
    () => reader.repair(),
  ];
  for (const write of writes) await expect(write()).rejects.toMatchObject({ code: "NOT_PERMITTED" });
  expect(isAlive(pid)).toBe(true);

  const history = monitor.events();
  process.kill(pid, "SIGKILL");
  expect(await reader.wait(id)).toMatchObject({ outcome: "killed", signal: "SIGKILL" });
  expect(monitor.events()).toEqual(history);

  const home = join(world.folder, "absent");
  expect((await open({ home, readOnly: true }).list()).sessions).toEqual([]);
  expect(existsSync(home)).toBe(false);
});

test("aborting ends a wait or closes the monitor, and the job runs on", async () => {
  const [call, whole] = [new AbortController(), new AbortController()];
  const { monitor, open, start } = setUp({ signal: whole.signal });
  const { id } = await start(FOREVER);
  const [first, second] = [monitor.wait(id, { signal: call.signal }), monitor.wait(id)];
  call.abort();
  await expect(first).rejects.toMatchObject({ name: "AbortError" });
  expect((await monitor.show(id)).state).toBe("running");
  whole.abort();
  await expect(second).rejects.toMatchObject({ name: "AbortError" });
  await expect(monitor.list()).rejects.toMatchObject({ name: "AbortError" });
  expect((await open().show(id)).state).toBe("running");
});

test("a damaged database is an error, does not prevent a stop, and is kept by a repair", async () => {
  const { world, monitor, open, start } = setUp();
  const { id, pid } = await start(FOREVER, { name: "web" });
  monitor.close();
  const rubbish = "not a database ".repeat(500);
  writeFileSync(join(world.home, "lifesign.db"), rubbish);

  const later = open();
  await expect(later.list()).rejects.toMatchObject({ code: "STORE_DAMAGED" });
  expect(await later.diagnose()).toContainEqual(expect.objectContaining({ name: "database", status: "problem" }));
  expect((await later.stop("web")).verdict).toBe("stopped");
  expect(isAlive(pid)).toBe(false);
  const { setAside, rebuilt } = await later.repair();
  expect([readFileSync(setAside, "utf8"), rebuilt]).toEqual([rubbish, [id]]);
  expect((await later.show("web")).outcome).toBe("stopped");
});

test("deleting the database does not hide a running job", async () => {
  const { world, monitor, open, start } = setUp();
  const { id, pid } = await start(FOREVER);
  monitor.close();
  for (const name of readdirSync(world.home)) if (name.startsWith("lifesign.db")) rmSync(join(world.home, name));
  expect((await open().list()).sessions).toMatchObject([{ id, pid, state: "running" }]);
});

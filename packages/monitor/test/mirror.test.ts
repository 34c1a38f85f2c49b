import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { isAlive, killProcess, startProcess } from "@lifesign/testkit";
import { expect, onTestFinished, test } from "vitest";
import { setUp } from "./fixtures.js";

const Database = createRequire(new URL("../../sources/package.json", import.meta.url))("@lifesign/sqlite");

function withHermes(count) {
  const { world, open } = setUp();
  const add = (db, ids, endedAt = null) => {
    const insert = db.prepare("INSERT INTO sessions VALUES (?, ?, ?)");
    db.transaction(() => ids.map((id) => insert.run(id, Date.now() / 1000, endedAt)))();
  };
  function profile(folder, ids) {
    mkdirSync(folder, { recursive: true });
    const db = new Database(join(folder, "state.db"));
    onTestFinished(() => db.close());
    db.exec("CREATE TABLE sessions (id TEXT PRIMARY KEY, started_at REAL, ended_at REAL)");
    add(db, ids);
    return db;
  }
  const home = join(world.folder, ".hermes");
  return { home, db: profile(home, named("s", count)), add, profile, open, monitor: open({ env: world.env }) };
}
const named = (prefix, count) => Array.from({ length: count }, (_, n) => `${prefix}${n}`);
const names = ({ sessions }) => sessions.map(({ name }) => name).sort();

test("a row that leaves the recent window stays, and one that is deleted goes", async () => {
  const { monitor, db, add } = withHermes(3);
  expect(await monitor.mirror()).toMatchObject({ added: 3, removed: 0, warnings: [] });
  db.exec("UPDATE sessions SET started_at = 1; DELETE FROM sessions WHERE id = 's1'");
  add(db, named("new", 200));
  const report = await monitor.mirror();
  expect(report).toMatchObject({ added: 200, removed: 1 });
  expect(names(report).filter((name) => name.startsWith("hermes:s"))).toEqual(["hermes:s0", "hermes:s2"]);
});

test("a missing profile keeps its rows with a warning, and is never checked against another", async () => {
  const { monitor, profile, home } = withHermes(1);
  const work = join(home, "profiles", "work");
  profile(work, ["w"]);
  await monitor.mirror();
  renameSync(join(work, "state.db"), join(work, "moved"));
  const warnings = [expect.stringContaining(`${work}/state.db does not exist`)];
  expect(await monitor.mirror()).toMatchObject({ removed: 0, warnings, sessions: [{}, {}] });
  expect(await monitor.prune({ force: true })).toMatchObject({ removed: [], failed: [], warnings });
  expect(await monitor.mirror({ tool: "hermes", path: work, forget: true })).toMatchObject({ removed: 1 });
  expect(names(await monitor.list())).toEqual(["hermes:s0"]);
});

test("losing most of a large mirror needs force, which still spares what lifesign owns", async () => {
  const { monitor, db, home } = withHermes(12);
  await monitor.mirror();
  await monitor.track({ source: "hermes", target: "s1", server: join(home, "state.db"), name: "ours" });
  db.exec("DELETE FROM sessions WHERE id != 's0'");
  expect(await monitor.mirror()).toMatchObject({ removed: 0, warnings: [expect.stringContaining("prune --force")] });
  expect((await monitor.prune()).removed).toEqual([]);
  expect((await monitor.prune({ force: true, dryRun: true })).removed).toHaveLength(11);
  expect((await monitor.prune({ force: true })).removed).toHaveLength(11);
  expect(names(await monitor.list())).toEqual(["hermes:s0", "ours"]);
});

test("an ended row outlasts prune and retention, is not news, and comes back when it is resumed", async () => {
  const { monitor, db, add } = withHermes(0);
  add(db, ["old"], 1.6e9);
  db.exec("UPDATE sessions SET started_at = 1.5e9");
  expect((await monitor.mirror()).sessions).toMatchObject([{ outcome: "closed", endedAt: "2020-09-13T12:26:40.000Z" }]);
  expect(names(await monitor.list())).toEqual([]);
  for (const options of [{}, { expired: true }]) expect((await monitor.prune(options)).removed).toEqual([]);
  expect((await monitor.mirror()).added).toBe(0);
  db.exec(
    "ALTER TABLE sessions ADD last_activity_at; UPDATE sessions SET ended_at = NULL, last_activity_at = unixepoch()",
  );
  expect((await monitor.mirror()).sessions).toMatchObject([{ state: "unknown", conversationId: "old" }]);
});

test("a mirrored process is followed by ls, never signalled, and kept while it runs", async () => {
  const { monitor, open, world } = setUp();
  const path = join(world.folder, "cli-activity.json");
  const publish = (...pids) => {
    const activities = pids.map((pid) => ({ sessionId: "agent", playbookName: "Tidy", pid, startedAt: Date.now() }));
    writeFileSync(path, JSON.stringify({ activities }));
  };
  const mirror = (through = monitor) => through.mirror({ tool: "maestro", path });
  const [first, second] = [startProcess("sleep", ["600"]).pid, startProcess("sleep", ["600"]).pid];
  publish(first);
  await Promise.all([mirror(), mirror(open())]);
  expect((await monitor.list()).sessions).toMatchObject([{ state: "running", activity: "working", pid: first }]);
  await expect(monitor.stop("maestro:Tidy")).rejects.toThrow("read-only");
  await expect(monitor.signal("maestro:Tidy", "TERM")).rejects.toThrow("read-only");
  expect(isAlive(first)).toBe(true);
  publish();
  expect((await mirror()).removed).toBe(0);
  await killProcess(first);
  expect((await monitor.show("maestro:Tidy")).outcome).toBe("closed");
  publish(second);
  expect((await mirror()).sessions).toMatchObject([{ state: "running", pid: second }]);
});

test("a named tool without a store is an error", async () => {
  const { monitor, world } = setUp();
  await expect(monitor.mirror({ tool: "workmux", path: world.folder })).rejects.toMatchObject({
    code: "FOREIGN_STORE_NOT_FOUND",
  });
});

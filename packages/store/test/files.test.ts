import {
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { killProcess, scratchFolder } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { setAsideDatabase } from "../src/index.js";
import {
  closedStore,
  failureOf,
  identity,
  idsOf,
  newPath,
  open,
  otherProcess,
  rawDatabase,
} from "./fixtures/stores.js";

function expectRefusal(path, code) {
  const contents = () => [path, `${path}-wal`].map((file) => (existsSync(file) ? readFileSync(file, "base64") : ""));
  const before = contents();
  for (const readOnly of [false, true]) {
    expect(failureOf(() => open(path, { readOnly }))).toMatchObject({ code, message: expect.stringContaining(path) });
  }
  expect(contents()).toEqual(before);
}

async function crashedStore(sql = "") {
  const path = newPath();
  const { call, pid } = await otherProcess();
  await call("open", path);
  await call("sessions.create", { id: "a", kind: "job" });
  rawDatabase(path).exec(sql).close();
  await killProcess(pid);
  return path;
}

test("a new store is private and in WAL mode", () => {
  const path = join(scratchFolder(), "a b", "c", "store.db");
  open(path).sessions.create({ kind: "job" });
  const modes = [dirname(path), path, `${path}-wal`, `${path}-shm`].map((file) => statSync(file).mode & 0o777);
  expect(modes).toEqual([0o700, 0o600, 0o600, 0o600]);
  expect(rawDatabase(path).pragma("journal_mode", { simple: true })).toBe("wal");
});

test("a newer format is refused without a byte changed, also when it is still in the log", async () => {
  const path = closedStore("a");
  rawDatabase(path).exec("PRAGMA user_version = 99").close();
  expectRefusal(path, "STORE_TOO_NEW");
  expectRefusal(await crashedStore("PRAGMA user_version = 99"), "STORE_TOO_NEW");
});

test("an open store notices that a newer version has migrated the file", () => {
  const path = newPath();
  const { sessions } = open(path);
  sessions.list();
  rawDatabase(path).exec("PRAGMA user_version = 99");
  expect(failureOf(() => sessions.list()).code).toBe("STORE_TOO_NEW");
  expect(failureOf(() => sessions.create({ kind: "job" })).code).toBe("STORE_TOO_NEW");
});

test.for(["CREATE TABLE notes (text)", "PRAGMA application_id = 7", "PRAGMA user_version = 1"])(
  "another program's database is refused untouched: %s",
  (sql) => {
    const path = newPath();
    rawDatabase(path).exec(sql).close();
    expectRefusal(path, "STORE_FOREIGN");
  },
);

test.for([
  ["garbage", (path) => writeFileSync(path, "not a database\n".repeat(1000))],
  ["cut to one byte", (path) => truncateSync(path, 1)],
  ["cut to two pages", (path) => truncateSync(path, 8192)],
  ["short of its last bytes", (path) => truncateSync(path, statSync(path).size - 10)],
])("a file that is %s is refused and kept", ([, damage]) => {
  const path = closedStore("a");
  damage(path);
  expectRefusal(path, "STORE_DAMAGED");
});

test("a log whose database was emptied or deleted is kept", async () => {
  const path = await crashedStore();
  truncateSync(path, 0);
  expectRefusal(path, "STORE_DAMAGED");
  rmSync(path);
  expectRefusal(path, "STORE_DAMAGED");
  setAsideDatabase(path);
  expect(open(path).sessions.list()).toEqual([]);
});

test("an overwritten page fails the listing and shows in the check", () => {
  const path = closedStore("a");
  writeFileSync(path, readFileSync(path).fill(0xff, 4096, 8192));
  const store = open(path);
  expect(failureOf(() => store.sessions.list()).code).toBe("STORE_DAMAGED");
  expect(store.check()).not.toEqual([]);
});

test.for([
  ["sessions", "UPDATE sessions SET body = '{' WHERE id = 'a'", 'session "a" holds broken JSON'],
  ["sessions", "UPDATE sessions SET kind = 'x' WHERE id = 'a'", 'session "a": kind must be'],
  ["activities", "UPDATE activities SET process = '1'", "activity 1: process must be"],
  ["events", "UPDATE events SET data = '' WHERE cursor = 2", "event 2 holds broken JSON"],
  ["events", "DROP TABLE events", "no such table"],
])("a bad row in %s is an error, never skipped: %s", ([table, sql, message]) => {
  const path = closedStore("a", "b");
  const store = open(path);
  store.activities.register({ sessionId: "b", process: identity });
  rawDatabase(path).exec(sql);
  expect(failureOf(() => store[table].list())).toMatchObject({ code: "STORE_DAMAGED" });
  expect(store.check()).toEqual([expect.stringContaining(message)]);
});

test("setting aside keeps every file and overwrites none", async () => {
  const path = await crashedStore();
  const first = setAsideDatabase(path);
  expect(readdirSync(dirname(path)).map((name) => join(dirname(path), name))).toEqual([
    first,
    `${first}-shm`,
    `${first}-wal`,
  ]);
  writeFileSync(path, "garbage");
  expect(readFileSync(setAsideDatabase(path), "utf8")).toBe("garbage");
  expect(failureOf(() => setAsideDatabase(path)).code).toBe("STORE_UNAVAILABLE");
  expect(readdirSync(dirname(path))).toHaveLength(4);
  expect(idsOf(open(first).sessions.list())).toEqual(["a"]);
});

test("an open store moves to the file that replaced its own", async () => {
  const path = closedStore("old");
  const { call } = await otherProcess();
  await call("open", path);
  setAsideDatabase(path);
  const { sessions } = open(path);
  sessions.create({ id: "rebuilt", kind: "job" });
  await call("sessions.create", { id: "later", kind: "job" });
  expect(idsOf(sessions.list())).toEqual(["later", "rebuilt"]);
});

test("a link leads to its target, and a path that leads nowhere is an error", () => {
  const folder = scratchFolder();
  const target = closedStore("a");
  symlinkSync(target, join(folder, "link"));
  symlinkSync(join(folder, "missing"), join(folder, "dangling"));
  expect(idsOf(open(join(folder, "link")).sessions.list())).toEqual(["a"]);
  for (const path of [folder, join(target, "below"), join(folder, "dangling"), join(folder, "dangling", "below")]) {
    expect(failureOf(() => open(path)).code, path).toBe("STORE_UNAVAILABLE");
  }
  expect(failureOf(() => open("")).code).toBe("INVALID_OPTION");
});

test("closing, or aborting the signal, ends all use", () => {
  const controller = new AbortController();
  const [closed, aborted] = [open(), open(newPath(), { signal: controller.signal })];
  closed.close();
  controller.abort();
  for (const store of [closed, aborted]) expect(failureOf(() => store.sessions.list()).code).toBe("STORE_CLOSED");
  expect(failureOf(() => open(newPath(), { signal: controller.signal })).code).toBe("STORE_CLOSED");
});

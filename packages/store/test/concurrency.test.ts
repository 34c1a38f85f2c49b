import { statSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@lifesign/testkit";
import { expect, test } from "vitest";
import { closedStore, failureOf, idsOf, newPath, open, otherProcess, rawDatabase } from "./fixtures/stores.js";

const crowd = (size) => Promise.all(Array.from({ length: size }, () => otherProcess()));
const patient = { busyTimeoutMs: 30_000 };

test("processes that create the same store at once all succeed", async () => {
  const others = await crowd(6);
  for (let round = 0; round < 10; round++) {
    const path = join(scratchFolder(), "new", "store.db");
    await Promise.all(
      others.map(async ({ call }) => {
        await call("open", path, patient);
        await call("sessions.create", { kind: "job" });
        await call("close");
      }),
    );
    const store = open(path);
    expect([store.sessions.list().length, store.check()]).toEqual([6, []]);
  }
});

test("racing processes lose no update, and exactly one gets a key", async () => {
  const path = closedStore("counter");
  const others = await crowd(4);
  await Promise.all(others.map(({ call }) => call("open", path, patient)));
  await Promise.all(others.map(({ call }) => call("increment", "counter", 50)));
  const claims = await Promise.allSettled(others.map(({ call }) => call("sessions.create", { kind: "job", key: "k" })));
  const { sessions, events } = open(path);
  expect(sessions.get("counter").logBytes).toBe(200);
  expect(events.list({ sessionId: "counter" })).toHaveLength(201);
  const [holder, ...rest] = sessions.list({ key: "k" });
  expect(rest).toEqual([]);
  expect(claims.map((claim) => claim.value?.id ?? claim.reason.holderId)).toEqual(Array(4).fill(holder.id));
});

test("a writer killed in a transaction leaves what was committed, and no lock", async () => {
  const path = newPath();
  const { call } = await otherProcess();
  await call("open", path);
  await call("sessions.create", { id: "committed", kind: "job" });
  await expect(call("dieInTransaction")).rejects.toThrow("SIGKILL");
  expect(statSync(`${path}-wal`).size).toBeGreaterThan(1_000_000);
  const store = open(path, { busyTimeoutMs: 0 });
  store.sessions.create({ id: "later", kind: "job" });
  expect([idsOf(store.sessions.list()), store.events.list().length, store.check()]).toEqual([
    ["later", "committed"],
    2,
    [],
  ]);
});

test("under a held write lock the store opens and reads, and a write says that it is locked", async () => {
  const path = closedStore("a");
  const holder = rawDatabase(path).exec("BEGIN IMMEDIATE");
  const { call } = await otherProcess();
  await call("open", path, { busyTimeoutMs: 20 });
  expect(await call("ids")).toEqual(["a"]);
  const locked = { code: "STORE_LOCKED", message: expect.stringContaining(path) };
  await expect(call("sessions.create", { kind: "job" })).rejects.toMatchObject(locked);
  holder.exec("COMMIT");
  expect(await call("sessions.create", { id: "b", kind: "job" })).toMatchObject({ id: "b" });
});

test("a transaction's own wait replaces the store's", () => {
  const path = closedStore();
  const store = open(path, { busyTimeoutMs: 90_000 });
  rawDatabase(path).exec("BEGIN IMMEDIATE");
  expect(failureOf(() => store.transaction(() => 1, { busyTimeoutMs: 0 })).code).toBe("STORE_LOCKED");
});

test("a lock that shuts out readers is an error, not an empty store", () => {
  const path = closedStore("a");
  rawDatabase(path).exec("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE");
  expect(failureOf(() => open(path, { busyTimeoutMs: 20 })).code).toBe("STORE_LOCKED");
});

test("opening and closing more stores in a process keeps the first one's locks", async () => {
  const path = newPath();
  const first = open(path);
  open(path).close();
  open(path, { readOnly: true }).close();
  const { call } = await otherProcess();
  await call("open", path);
  await call("close");
  // Without the first store's lock, that close would have been the last, which deletes the log.
  expect(statSync(`${path}-wal`).isFile()).toBe(true);
  expect(first.check()).toEqual([]);
});

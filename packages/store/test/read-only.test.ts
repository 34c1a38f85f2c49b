import { chmodSync, chownSync, existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { needs, until } from "@lifesign/testkit";
import { expect, test } from "vitest";
import {
  behindMount,
  closedStore,
  failureOf,
  idsOf,
  newPath,
  open,
  otherProcess,
  rawDatabase,
} from "./fixtures/stores.js";

const sandboxed = (path) => behindMount('mount --bind "$0" "$0" && mount -o remount,bind,ro "$0"', dirname(path));
const NOBODY = 65534;

test("a store opened read-only creates no database, refuses writes, and sees what others write", () => {
  const path = newPath();
  const reader = open(path, { readOnly: true });
  expect([reader.sessions.list(), readdirSync(dirname(path))]).toEqual([[], []]);
  open(path).sessions.create({ id: "a", kind: "job" });
  expect([idsOf(reader.sessions.list()), reader.readOnly]).toEqual([["a"], { cause: "requested" }]);
  expect(failureOf(() => reader.sessions.create({ kind: "job" })).code).toBe("STORE_READ_ONLY");
});

test("a read-only mount shows a closed store, and follows writers that come and go", async (context) => {
  needs(context, "namespaces");
  const path = closedStore("a");
  const { call } = await sandboxed(path);
  await call("open", path);
  expect([await call("ids"), await call("readOnly"), await call("check")]).toEqual([["a"], { cause: "read-only" }, []]);
  await expect(call("sessions.create", { kind: "job" })).rejects.toMatchObject({ code: "STORE_READ_ONLY" });
  for (const [id, stays] of Object.entries({ b: false, c: true, d: false })) {
    const writer = open(path);
    writer.sessions.create({ id, kind: "job" });
    if (!stays) writer.close();
    expect((await call("ids"))[0]).toBe(id);
    writer.close();
  }
  expect([await call("ids"), await call("readOnly")]).toEqual([["d", "c", "b", "a"], { cause: "read-only" }]);
});

test("a read-only mount shows only what a live writer has committed", async (context) => {
  needs(context, "namespaces");
  const path = newPath();
  open(path).sessions.create({ id: "a", kind: "job" });
  rawDatabase(path).exec("BEGIN IMMEDIATE; DELETE FROM sessions");
  const { call } = await sandboxed(path);
  await call("open", path);
  expect([await call("ids"), await call("readOnly")]).toEqual([["a"], { cause: "read-only" }]);
});

test.for(["with", "without"])(
  "a read-only mount shows a killed writer's commits, %s the -shm",
  async (shm, context) => {
    needs(context, "namespaces");
    const path = newPath();
    const writer = await otherProcess();
    await writer.call("open", path);
    await writer.call("sessions.create", { id: "a", kind: "job" });
    await expect(writer.call("dieInTransaction")).rejects.toThrow("SIGKILL");
    if (shm === "without") rmSync(`${path}-shm`);
    const { call } = await sandboxed(path);
    await call("open", path);
    expect([await call("ids"), await call("check")]).toEqual([["a"], []]);
    open(path).sessions.create({ id: "b", kind: "job" });
    expect(await call("ids")).toEqual(["b", "a"]);
  },
);

test("a reader on a read-only mount never sees half a transaction, or goes back in time", async (context) => {
  needs(context, "namespaces");
  const path = closedStore("to");
  const store = open(path);
  store.sessions.create({ id: "from", kind: "job", logBytes: 1_000_000 });
  store.close();
  const [writer, { call }] = await Promise.all([otherProcess(), sandboxed(path)]);
  await writer.call("churn", path);
  let [moved, reads] = [0, 0];
  await until("many reads across many writes", async () => {
    await call("open", path, { busyTimeoutMs: 30_000 });
    const [from, to] = await call("sessions.list");
    await call("close");
    expect(from.logBytes + to.logBytes).toBe(1_000_000);
    expect(to.logBytes).toBeGreaterThanOrEqual(moved);
    moved = to.logBytes;
    return ++reads >= 40 && moved >= 20;
  });
});

test("on a read-only mount no file is an empty store, and a bad one is an error", async (context) => {
  needs(context, "namespaces");
  const path = newPath();
  const { call } = await sandboxed(path);
  for (const missing of [`${path}.d/store.db`, path]) {
    await call("open", missing);
    expect([await call("ids"), await call("readOnly")]).toEqual([[], { cause: "read-only" }]);
  }
  writeFileSync(path, "garbage!".repeat(1024));
  await expect(call("ids")).rejects.toMatchObject({ code: "STORE_DAMAGED" });
  rmSync(path);
  open(path).close();
  rawDatabase(path).exec("PRAGMA user_version = 99").close();
  await expect(call("ids")).rejects.toMatchObject({ code: "STORE_TOO_NEW" });
});

test("a folder without write permission is read until writing is allowed, and a denied read is an error", async () => {
  const path = closedStore("a");
  const { call } = await otherProcess();
  if (process.getuid() === 0) {
    for (const file of [path, dirname(path)]) chownSync(file, NOBODY, NOBODY);
    await call("become", NOBODY);
  }
  try {
    chmodSync(dirname(path), 0o500);
    await call("open", path);
    expect([await call("ids"), await call("readOnly")]).toEqual([["a"], { cause: "read-only" }]);
    expect(existsSync(`${path}-wal`)).toBe(false);
    chmodSync(path, 0);
    await expect(call("ids")).rejects.toMatchObject({ code: "STORE_UNAVAILABLE" });
    chmodSync(path, 0o600);
    chmodSync(dirname(path), 0);
    await expect(call("ids")).rejects.toMatchObject({ code: "STORE_UNAVAILABLE" });
  } finally {
    chmodSync(dirname(path), 0o700);
  }
  await call("sessions.create", { id: "b", kind: "job" });
  expect([await call("ids"), await call("readOnly")]).toEqual([["b", "a"], null]);
});

import { expect, test } from "vitest";
import { endingAt, failureOf, identity, idsOf, newPath, open } from "./fixtures/stores.js";

test("a new session gets an id, the time and empty defaults", () => {
  const { sessions } = open(newPath(), { now: () => 1000 });
  const session = sessions.create({ kind: "agent", id: undefined, name: undefined });
  expect(session).toMatchObject({ createdAt: 1000, name: null, ending: null, logBytes: 0, details: {} });
  expect(session.id).toMatch(/^[0-9a-f]{12}$/);
  expect(sessions.get(session.id)).toEqual(session);
  expect(sessions.get("other")).toBeUndefined();
});

test("every field reads back exactly from another connection", () => {
  const path = newPath();
  const fields = {
    id: "a",
    kind: "job",
    name: "'; DROP TABLE sessions; -- \0 日本 🎉",
    alias: "007",
    key: "",
    command: ["sh", "", "a b", "$HOME\n"],
    cwd: "/a b",
    project: "/p",
    owner: "o",
    createdAt: 1.5,
    startedAt: 2,
    process: identity,
    keeper: { ...identity, boot: null },
    state: "ended",
    stopRequest: { at: 3, by: identity },
    ending: endingAt(4),
    logBytes: 2 ** 40,
    droppedBytes: 0,
    details: JSON.parse('{"__proto__": {"a": [1, null]}, "off": false}'),
  };
  open(path).sessions.create(fields);
  const stored = open(path).sessions.get("a");
  expect(stored).toEqual({ ...fields, revision: 1 });
  expect(Object.keys(stored.details)).toEqual(["__proto__", "off"]);
});

test("a taken id is refused", () => {
  const { sessions } = open();
  sessions.create({ id: "a", kind: "job" });
  expect(failureOf(() => sessions.create({ id: "a", kind: "agent" })).code).toBe("ID_TAKEN");
});

test("a key has one live holder, and is free once that has ended", () => {
  const { sessions } = open();
  const holder = sessions.create({ kind: "job", key: "k" });
  const other = sessions.create({ kind: "job" });
  const held = { code: "KEY_HELD", holderId: holder.id };
  expect(failureOf(() => sessions.create({ kind: "job", key: "k" }))).toMatchObject(held);
  expect(failureOf(() => sessions.update(other.id, other.revision, { key: "k" }))).toMatchObject(held);
  expect(sessions.create({ kind: "job", key: "k", ending: endingAt(1) }).key).toBe("k");
  const running = sessions.update(holder.id, holder.revision, { state: "running" });
  sessions.update(holder.id, running.revision, { ending: endingAt(1) });
  expect(sessions.update(other.id, other.revision, { key: "k" }).key).toBe("k");
});

test("a stale revision changes and removes nothing", () => {
  const { sessions } = open();
  const { id, revision } = sessions.create({ kind: "job" });
  const current = sessions.update(id, revision, { state: "running" });
  expect(sessions.update(id, revision, { ending: endingAt(1) })).toBeUndefined();
  expect(sessions.remove(id, revision)).toBe(false);
  expect(sessions.update("gone", revision, {})).toBeUndefined();
  expect(sessions.get(id)).toEqual(current);
});

test("a re-created id never accepts a revision of its former life", () => {
  const { sessions } = open();
  const seen = new Set();
  for (const updates of [3, 0, 5]) {
    let session = sessions.create({ id: "a", kind: "job" });
    for (let n = 0; n <= updates; n++) {
      for (const old of seen) expect(sessions.update("a", old, {})).toBeUndefined();
      seen.add(session.revision);
      if (n < updates) session = sessions.update("a", session.revision, {});
    }
    expect(sessions.remove("a", session.revision)).toBe(true);
  }
});

test("an ending is final, while the other fields may still change", () => {
  const { sessions } = open();
  const { id, revision } = sessions.create({ kind: "job", ending: endingAt(1) });
  for (const ending of [null, endingAt(1, { exitCode: 0 })]) {
    expect(failureOf(() => sessions.update(id, revision, { ending })).code).toBe("ENDING_FINAL");
  }
  const reordered = Object.fromEntries(Object.entries(endingAt(1)).reverse());
  expect(sessions.update(id, revision, { ending: reordered, logBytes: 7 }).logBytes).toBe(7);
});

test("a change touches only the fields and topics that it names", () => {
  const { sessions } = open();
  const { id, revision } = sessions.create({
    kind: "job",
    name: "n",
    owner: "o",
    details: { a: { x: 1 }, b: 2, c: 3 },
  });
  const details = { a: { y: 2, z: undefined }, b: null, c: undefined };
  const changed = sessions.update(id, revision, { name: undefined, owner: null, details });
  expect(changed).toMatchObject({ name: "n", owner: null });
  expect(changed.details).toStrictEqual({ a: { y: 2 }, c: 3 });
});

test("find prefers an id, then the newest name, then the newest alias, then a prefix", () => {
  const { sessions } = open();
  const add = (id, fields = {}) => sessions.create({ id, kind: "job", ...fields });
  const found = () => idsOf(sessions.find("web"));
  add("web1");
  add("web2");
  expect(found()).toEqual(["web1", "web2"]);
  add("alias-old", { alias: "web" });
  add("alias-new", { alias: "web" });
  expect(found()).toEqual(["alias-new"]);
  add("name-new", { name: "web", createdAt: 2 });
  add("name-old", { name: "web", createdAt: 1 });
  expect(found()).toEqual(["name-new"]);
  add("web");
  expect(found()).toEqual(["web"]);
});

test("a reference is text, never a pattern, and finds at most ten", () => {
  const { sessions } = open();
  for (let n = 0; n < 12; n++) sessions.create({ id: `ab${n}`, kind: "job" });
  sessions.create({ id: "%\u{10ffff}z", kind: "job" });
  expect(sessions.find("ab")).toHaveLength(10);
  for (const ref of ["", "a%", "a_", "*", "AB", "[a]", "a\0"]) expect(sessions.find(ref)).toEqual([]);
  expect(idsOf(sessions.find("%"))).toEqual(["%\u{10ffff}z"]);
});

const circular = {};
circular.self = circular;

test.for(
  [
    [{ kind: undefined }, "kind must be one of job, agent, tracked"],
    [{ id: "" }, "id must not be empty"],
    [{ nmae: "x" }, "cannot have nmae"],
    [{ logBytes: -1 }, "logBytes must be 0 or more"],
    [{ process: { ...identity, pid: "1" } }, "process.pid must be of type"],
    [{ name: "é".repeat(2049) }, "name: it has 4098 bytes, and the limit is 4096"],
    [{ command: ["x".repeat(4 * 2 ** 20), "y"] }, "the limit is 4194304"],
    [{ details: { a: "x".repeat(2 ** 20) } }, "the limit is 1048576"],
    [{ details: { a: [Number.NaN] } }, "JSON cannot hold NaN"],
    [{ details: { a: new Map() } }, "JSON cannot hold Map"],
    [{ details: circular }, "circular"],
  ].map(([fields, message]) => ({ fields, message })),
)("a bad session is refused: $message", ({ fields, message }) => {
  const { sessions, events } = open();
  const error = failureOf(() => sessions.create({ kind: "job", ...fields }));
  expect(error).toMatchObject({ code: "INVALID_RECORD", message: expect.stringContaining(message) });
  expect([sessions.list(), events.list()]).toEqual([[], []]);
});

test("a command of 4 MB is kept", () => {
  const { sessions } = open();
  const { id } = sessions.create({ kind: "job", command: ["x".repeat(4 * 2 ** 20)] });
  expect(sessions.get(id).command[0]).toHaveLength(4 * 2 ** 20);
});

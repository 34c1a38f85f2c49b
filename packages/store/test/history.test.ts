import { expect, test } from "vitest";
import { endingAt, failureOf, identity, idsOf, newPath, open } from "./fixtures/stores.js";

test("the history tells each change once, in order", () => {
  const { sessions, events } = open(newPath(), { now: () => 7 });
  expect(events.latestCursor()).toBe(0);
  let session = sessions.create({ id: "a", kind: "job", state: "starting" });
  session = sessions.update("a", session.revision, { state: "running" });
  session = sessions.update("a", session.revision, { state: "running" }, { type: "signal", data: { name: "SIGHUP" } });
  session = sessions.update("a", session.revision, { ending: endingAt(9) });
  sessions.update("a", session.revision, { ending: endingAt(9) });
  sessions.update("a", 1, { state: "paused" }, { type: "stale" });
  sessions.create({ id: "b", kind: "job" });
  expect(events.list({ sessionId: "a" }).map(({ type, data }) => [type, data])).toEqual([
    ["created", { state: "starting" }],
    ["state", { state: "running" }],
    ["signal", { name: "SIGHUP" }],
    ["ended", endingAt(9)],
  ]);
  expect(events.list({ after: 1, limit: 1 })).toMatchObject([{ cursor: 2, sessionId: "a", at: 7, type: "state" }]);
  expect(events.latestCursor()).toBe(5);
});

test("a change whose event is refused is not stored", () => {
  const { sessions } = open();
  const session = sessions.create({ id: "a", kind: "job" });
  const event = { type: "big", data: "x".repeat(2 ** 21) };
  expect(failureOf(() => sessions.update("a", session.revision, { name: "n" }, event)).code).toBe("INVALID_RECORD");
  expect(sessions.get("a")).toEqual(session);
});

test("removing a session takes its activities and events, and leaves one event", () => {
  const { sessions, events, activities } = open();
  for (const id of ["a", "b"])
    activities.register({ sessionId: sessions.create({ id, kind: "job" }).id, process: identity });
  sessions.remove("a", sessions.get("a").revision);
  expect(activities.list()).toMatchObject([{ sessionId: "b" }]);
  expect(events.list().map((event) => `${event.sessionId} ${event.type}`)).toEqual(["b created", "a removed"]);
});

test("trimming drops only old events of sessions that are gone, and no cursor comes back", () => {
  let time = 1;
  const { sessions, events } = open(newPath(), { now: () => time });
  sessions.create({ id: "kept", kind: "job" });
  time = 10;
  sessions.remove("gone", sessions.create({ id: "gone", kind: "job" }).revision);
  const latest = events.latestCursor();
  expect([events.trim(10), events.trim(11)]).toEqual([0, 1]);
  expect(events.list()).toMatchObject([{ sessionId: "kept" }]);
  expect(events.latestCursor()).toBe(latest);
  sessions.create({ id: "next", kind: "job" });
  expect(events.list({ after: latest })).toMatchObject([{ sessionId: "next" }]);
});

test("a session has many activities, and a stale id removes none of the later ones", () => {
  const { sessions, activities } = open(newPath(), { now: () => 7 });
  sessions.create({ id: "a", kind: "agent" });
  const first = activities.register({ sessionId: "a", process: identity, label: "build" });
  const second = activities.register({ sessionId: "a", process: identity });
  expect(first).toMatchObject({ sessionId: "a", process: identity, label: "build", startedAt: 7 });
  expect(activities.remove(second.id)).toBe(true);
  const third = activities.register({ sessionId: "a", process: identity });
  expect(activities.remove(second.id)).toBe(false);
  expect(activities.list({ sessionId: "a" })).toEqual([first, third]);
  expect(activities.list({ sessionId: "b" })).toEqual([]);
  expect(failureOf(() => activities.register({ sessionId: "b", process: identity })).code).toBe("SESSION_NOT_FOUND");
});

test("a failed transaction stores nothing, and an inner one fails alone", () => {
  const { sessions, events, transaction } = open();
  const own = new Error("the caller's own");
  const fail = (id) => () =>
    transaction(() => {
      sessions.create({ id, kind: "job" });
      throw own;
    });
  expect(failureOf(fail("outer"))).toBe(own);
  const result = transaction(() => {
    sessions.create({ id: "kept", kind: "job" });
    return failureOf(fail("inner"));
  });
  expect(result).toBe(own);
  expect(idsOf(sessions.list())).toEqual(["kept"]);
  expect(events.list()).toHaveLength(1);
});

test("an asynchronous transaction is refused", () => {
  const { sessions, transaction } = open();
  expect(failureOf(() => transaction(async () => sessions.create({ kind: "job" }))).code).toBe("INVALID_OPTION");
  expect(sessions.list()).toEqual([]);
});

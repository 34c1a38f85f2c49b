import { expect, test } from "vitest";
import { DEFAULT_RETENTION } from "../src/index.js";
import { endingAt, failureOf, idsOf, newPath, open } from "./fixtures/stores.js";

function filled(now = 100) {
  const { sessions } = open(newPath(), { now: () => now });
  const add = (id, ending, logBytes, rest = {}) => sessions.create({ id, kind: "job", ending, logBytes, ...rest });
  add("live", null, 2 ** 40, { createdAt: 0 });
  add("d", endingAt(40), 10, { owner: "o" });
  add("b", endingAt(null, { noticedAt: 20 }), 0);
  add("a", endingAt(10, { noticedAt: 99 }), 10, { project: "p" });
  add("c", endingAt(30), 10, { project: "p" });
  return sessions;
}

test.for([
  [undefined, undefined, ""],
  [{ maxAgeMs: 75 }, undefined, "ab"],
  [{ maxAgeMs: 0, maxCount: 0, maxBytes: 0 }, undefined, "abcd"],
  [{ maxCount: 1 }, undefined, "abc"],
  [{ maxCount: 4, maxBytes: 30 }, undefined, ""],
  [{ maxBytes: 19 }, undefined, "ac"],
  [{ maxAgeMs: Infinity, maxCount: Infinity, maxBytes: Infinity }, undefined, ""],
  [{ maxCount: 1 }, { project: "p" }, "a"],
  [{ maxAgeMs: 0 }, { owner: "o" }, "d"],
])("the policy %o with the filter %j expires %j", ([policy, filter, ids]) => {
  const sessions = filled();
  expect(idsOf(sessions.expired(policy, filter)).join("")).toBe(ids);
  expect(sessions.list()).toHaveLength(5);
});

test("by default a session expires 30 days after it ended", () => {
  expect(DEFAULT_RETENTION).toEqual({ maxAgeMs: 2_592_000_000, maxCount: 10_000, maxBytes: 2 ** 30 });
  expect(idsOf(filled(2_592_000_015).expired())).toEqual(["a"]);
});

test("a bad policy or filter expires nothing", () => {
  const sessions = filled();
  expect(failureOf(() => sessions.expired({ maxCount: -1 })).code).toBe("INVALID_OPTION");
  expect(failureOf(() => sessions.expired({ maxAgeMs: 0 }, { projcet: "p" })).code).toBe("INVALID_OPTION");
});

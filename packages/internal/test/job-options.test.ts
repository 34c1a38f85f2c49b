import { expect, test } from "vitest";
import { optionsByName } from "../src/job-options/by-name.js";
import { checkOptions, defaultOf, problemWith } from "../src/job-options/check.js";
import { amountOf, ENTRIES } from "../src/job-options/entries.js";

const check = (layer, options) => checkOptions(layer, options, (clause) => new Error(clause));

test("each limit and default in the table can be read, and each default is within its limits", () => {
  for (const entry of ENTRIES.filter((entry) => "min" in entry)) {
    expect(amountOf(entry, entry.min), entry.key).toBeLessThan(amountOf(entry, entry.max));
    if ("default" in entry) expect(problemWith(entry, defaultOf(entry)), entry.key).toBeUndefined();
  }
});

test("no two options share a name, and each names only options that exist", () => {
  expect(new Set(ENTRIES.map(({ name }) => name)).size).toBe(ENTRIES.length);
  const named = ENTRIES.flatMap(({ needs = [], conflicts = [] }) => [...needs, ...conflicts]);
  expect(ENTRIES.map(({ key }) => key)).toEqual(expect.arrayContaining(named));
});

test("flat names become the library's groups", () => {
  expect(optionsByName({ readyPort: 80, readyTimeout: 5, restart: "always", grace: 0, json: true }, ENTRIES)).toEqual({
    ready: { port: 80, timeoutMs: 5 },
    restart: { policy: "always" },
    graceMs: 0,
  });
});

test("a check fills in the defaults of the groups that are given, and drops what asks for nothing", () => {
  expect(check("policy", { restart: { policy: "always" }, after: [], queue: undefined, graceMs: 1 })).toEqual({
    restart: { policy: "always", max: 10, delayMs: 1_000 },
  });
  expect(check("job", { name: null, keepChildren: false })).toEqual({ graceMs: 2_500, maxLogBytes: 64 * 2 ** 20 });
});

test.for([
  ["job", { timeoutMs: 1.5 }, "timeoutMs must be a whole number from 1 to 315360000000"],
  ["job", { name: "" }, "name must be text of 1 to 256 characters"],
  ["policy", { restart: {} }, 'restart.policy must be "on-failure" or "always"'],
  ["policy", { ready: { log: "(" } }, "ready.log must be a JavaScript regular expression"],
  ["policy", { after: "lint" }, "after must be a list"],
  ["policy", { tags: { a: 1 } }, "tags must hold text"],
  ["request", { node: "big" }, "node needs on"],
])("%s options %j are refused", ([layer, options, problem]) => {
  expect(() => check(layer, options)).toThrow(problem);
});

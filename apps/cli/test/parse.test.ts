import { expect, test } from "vitest";
import { between, duration, filled, moment, pattern, size, someOf, variable, wholeNumber } from "../src/parse.js";

const refused = (parse, ...texts) => {
  for (const text of texts)
    expect(() => parse(text), text).toThrow(expect.objectContaining({ code: "commander.invalidArgument" }));
};

test("a duration needs a unit, may have several, and never rounds down to nothing", () => {
  const texts = ["0", "500ms", "2.5s", "1.1s", ".5m", "1h30m", "7d", "0.1ms"];
  expect(texts.map(duration)).toEqual([0, 500, 2_500, 1_100, 30_000, 5_400_000, 604_800_000, 1]);
  refused(duration, "", "5", "-1s", "1e3s", "1h30", "s", "1w", "1M", "Infinity");
});

test("a size needs a unit, and counts in powers of 1024", () => {
  expect(["10B", "64kB", "1.5M", "2 GiB"].map(size)).toEqual([10, 65_536, 1_572_864, 2 ** 31]);
  refused(size, "", "64", "-1MB", "MB", "1PB");
});

test("a range includes its ends", () => {
  const parse = between(duration, "1s", "1m");
  expect(["1s", "60s"].map(parse)).toEqual([1_000, 60_000]);
  refused(parse, "999ms", "61s");
});

test("a moment is a duration ago, or a real date that is local unless it names a zone", () => {
  const before = Date.now();
  const then = moment("10m") + 600_000;
  expect(then >= before && then <= Date.now()).toBe(true);
  expect(moment("2026-03-01")).toBe(new Date(2026, 2, 1).getTime());
  expect(moment("2026-03-01T14:30+02:00")).toBe(Date.UTC(2026, 2, 1, 12, 30));
  refused(moment, "", "yesterday", "10", "2026-02-30", "2026-13-01", "2026-03-01T25:00");
});

test("a variable's value may be empty or hold =, and the last one wins", () => {
  expect(variable("A=b=c", variable("B=", { A: "old" }))).toEqual({ A: "b=c", B: "" });
  refused(variable, "A", "=b");
});

test("choices may be repeated or comma-separated", () => {
  expect(someOf(["a", "b", "c"])("b, c", ["a"])).toEqual(["a", "b", "c"]);
  refused(someOf(["a"]), "", "a,", "z");
});

test("numbers, patterns and names are checked", () => {
  expect([wholeNumber("0"), pattern("a|b").test("b"), filled("-dashed")]).toEqual([0, true, "-dashed"]);
  refused(wholeNumber, "", "-1", "1.5", "0x10", "9".repeat(16));
  refused(pattern, "(");
  refused(filled, "", " ", "--", "--follow", "-f");
});

import { execFileSync } from "node:child_process";
import { damagedText } from "@lifesign/testkit/damage";
import fc from "fast-check";
import { expect, test } from "vitest";
import { commandLine, formatDuration, formatSize, parseDuration, parseSize } from "../src/index.js";

const holds = (...property) => fc.assert(fc.property(...property), { seed: 25, numRuns: 1_000 });

test("a duration is the sum of its parts", () => {
  holds(fc.array(fc.nat(999), { minLength: 5, maxLength: 5 }), fc.constantFrom("", " "), ([d, h, m, s, ms], gap) => {
    const text = [`${d}d`, `${h}h`, `${m}m`, `${s}s`, `${ms}ms`].join(gap);
    expect(parseDuration(text)).toBe((((d * 24 + h) * 60 + m) * 60 + s) * 1000 + ms);
  });
});

test("seconds with three decimals are exact milliseconds", () => {
  holds(fc.nat(2 ** 31), (ms) => parseDuration(`${(ms / 1000).toFixed(3)}s`) === ms);
});

test("a printed duration or size reads back as nearly the same", () => {
  holds(fc.integer({ min: 1_000, max: 2 ** 40 }), (amount) => {
    for (const read of [parseDuration(formatDuration(amount)), parseSize(formatSize(amount))])
      expect(Math.abs(read - amount) / amount).toBeLessThan(0.1);
  });
});

test.for([
  ["duration", parseDuration, "1h 30m2.5s"],
  ["size", parseSize, "1.5 MiB"],
])("a damaged %s is refused, or is a whole number", ([, parse, sample]) => {
  holds(damagedText(sample), (text) => /^(undefined|\d+)$/.test(String(parse(text))));
});

test.for(["sh", "bash"])("%s reads a printed command line as the same words", (shell) => {
  const character = fc.constantFrom(..."ab1 \t\n'\"\\$`!#&|;<>()[]{}*?~=%^,-é\u00a0😀");
  const words = fc.sample(fc.string({ unit: character, maxLength: 5 }), { seed: 25, numRuns: 2_000 });
  const printed = execFileSync(shell, ["-c", commandLine(["printf", "%s\\0", ...words])], { encoding: "utf8" });
  expect(printed.split("\0").slice(0, -1)).toEqual(words);
});

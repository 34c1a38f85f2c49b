import { expect, test } from "vitest";
import { linesOf, newLog, numbered, textOf, textsOf } from "./fixtures.js";

const NESTED = /^(\w+\s?)+: error/;
const PROSE = "the quick brown fox jumps over the lazy dog again and again and again!";
const REFUSED = { code: "INVALID_OPTION", message: expect.stringContaining("takes too long") };

test.for([
  ["a whole line", `${PROSE}\n`, {}],
  ["an unfinished line", PROSE, {}],
  ["a tail", `${PROSE}\n`, { tail: 5 }],
  ["a followed log", `${PROSE}\n`, { follow: true }],
])("a pattern that backtracks without end is refused on %s", async ([, output, options]) => {
  const { write, log } = newLog();
  write(output);
  await expect(linesOf(log, { ...options, grep: NESTED })).rejects.toMatchObject(REFUSED);
});

test("a pattern that is slow on every line, though never stuck on one, is refused", async () => {
  const { write, log } = newLog();
  write(`${"a".repeat(25)}!\n`.repeat(50_000));
  await expect(textOf(log, { grep: NESTED })).rejects.toMatchObject(REFUSED);
});

test("a pattern that is too large to compile is refused", async () => {
  const { write, log } = newLog();
  write(`${"a".repeat(3000)}\n`);
  await expect(textOf(log, { grep: new RegExp("a?".repeat(200_000)) })).rejects.toMatchObject({
    code: "INVALID_OPTION",
  });
});

test("back-references and look-around work, over many batches, whatever the pattern's flags", async () => {
  const { write, log } = newLog();
  write(numbered(5000));
  expect(await textsOf(log, { grep: /(?<= )(\d)\1{3}$/g })).toEqual(
    ["1111", "2222", "3333", "4444"].map((n) => `line ${n}`),
  );
});

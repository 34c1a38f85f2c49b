import { expect, test } from "vitest";
import { createLineDecoder } from "../src/index.js";
import { linesOf, newLog, splitAt, textOf, textsOf } from "./fixtures.js";

test("with a higher limit, long lines of JSON can be parsed, from the start, the tail or a cursor", async () => {
  const { writer, write, log } = newLog();
  const events = [{ type: "start" }, { result: 'é😀"\n'.repeat(50_000) }, { result: "x".repeat(5_000) }];
  const bytes = Buffer.from(events.map((event) => `${JSON.stringify(event)}\n`).join(""));
  for (const piece of splitAt(bytes, [4096, 7])) write(piece);
  writer.close();
  const parsed = async (options) =>
    (await textsOf(log, { maxLineCharacters: 1_000_000, ...options })).map((text) => JSON.parse(text));
  expect(await parsed({})).toEqual(events);
  expect(await parsed({ tail: 2 })).toEqual(events.slice(1));
  expect(await parsed({ cursor: 100_000 })).toEqual(events.slice(1));
  expect(await parsed({ grep: /x"\}$/ })).toEqual(events.slice(2));
  expect(await textOf(log, { maxLineCharacters: 1_000_000 })).toBe(bytes.toString());
  expect((await linesOf(log)).map(({ clipped }) => clipped)).toEqual([false, true, true]);
});

test("a lower limit clips both text views", async () => {
  const { writer, write, log } = newLog();
  write("0123456789\n".repeat(500));
  writer.close();
  expect(await textOf(log, { maxLineCharacters: 4 })).toBe("0123… [clipped]\n".repeat(500));
  expect(await textsOf(log, { maxLineCharacters: 10, tail: 1 })).toEqual(["0123456789"]);
});

test("a higher limit does not let a few bytes of cursor moves ask for a huge line", () => {
  const decoder = createLineDecoder({ maxLineCharacters: 10_000_000 });
  const [line] = decoder.write(Buffer.from(`${"\x1b[9000000Cx".repeat(10)}\n`));
  expect(line.text.length).toBe(8_010);
});

test.for([0, 1.5, "9", 16_000_001, Number.POSITIVE_INFINITY])("a limit of %s is refused", async (maxLineCharacters) => {
  const { writer, log } = newLog();
  writer.close();
  await expect(linesOf(log, { maxLineCharacters })).rejects.toMatchObject({ code: "INVALID_OPTION" });
  expect(() => createLineDecoder({ maxLineCharacters })).toThrow(/from 1 to 16,000,000/);
});

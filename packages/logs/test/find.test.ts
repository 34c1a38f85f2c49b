import fc from "fast-check";
import { expect, test } from "vitest";
import { createLineDecoder, createLineFilter } from "../src/index.js";
import { linesOf, newLog, seeded, splitAt, textOf, textsOf } from "./fixtures.js";

test("find selects the lines that contain a text, literally and in any case, and not the mark of a clip", async () => {
  const { write, log } = newLog();
  write(`a.C\nabc\n\x1b[31mA\x1b[0m.c\n${"x".repeat(5000)}\nlast a.c`);
  expect(await textsOf(log, { find: "a.c" })).toEqual(["a.C", "A.c", "last a.c"]);
  expect(await linesOf(log, { find: "a.c", colour: true })).toHaveLength(3);
  expect(await textOf(log, { find: "a.c", tail: 2 })).toBe("A.c\nlast a.c\n");
  expect(await textsOf(log, { find: "clipped" })).toEqual([]);
  await expect(linesOf(log, { find: /a/ })).rejects.toMatchObject({ code: "INVALID_OPTION" });
});

test("a text is found anywhere in a long line, wherever the bytes are split, and not in the next line", () => {
  const place = fc.oneof(fc.integer({ min: 3980, max: 4020 }), fc.integer({ min: 0, max: 20_000 }));
  const sizes = fc.array(fc.integer({ min: 1, max: 5000 }), { minLength: 1 });
  const finds = createLineFilter({ find: "néedle" });
  const check = (at, pieces) => {
    const decoder = createLineDecoder({ find: "néedle" });
    const bytes = Buffer.from(`${"x".repeat(at)}NÉ\x1b[1medle${"y".repeat(5000)}\n${"z".repeat(5000)}\n`);
    const lines = splitAt(bytes, pieces).flatMap((piece) => decoder.write(piece));
    expect(lines.map(finds)).toEqual([true, false]);
    expect(lines[0].excerpt ?? lines[0].text).toContain("NÉedle");
    expect(lines[0].excerpt?.length ?? 0).toBeLessThan(200);
  };
  fc.assert(fc.property(place, sizes, check), seeded(100));
});

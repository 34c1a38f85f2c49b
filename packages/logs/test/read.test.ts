import fc from "fast-check";
import { expect, test } from "vitest";
import {
  collect,
  linesOf,
  newLog,
  numbered,
  rawOf,
  SMALL_CAP,
  seeded,
  terminalBytes,
  textOf,
  textsOf,
} from "./fixtures.js";

test("the streams are decoded apart, and lines come in the order in which they end", async () => {
  const { writer, write, log } = newLog();
  write([0x61, 0xe2], "stdout", 1);
  write("oops\nlast", "stderr", 2);
  write([0x82, 0xac, 0x0a], "stdout", 3);
  writer.close();
  const line = { type: "line", partial: false, clipped: false };
  expect(await linesOf(log)).toEqual([
    { ...line, id: 2, stream: "stderr", time: 2, text: "oops", cursor: 7 },
    { ...line, id: 0, stream: "stdout", time: 3, text: "a€", cursor: 14 },
    { ...line, id: 7, stream: "stderr", time: 2, text: "last", cursor: 14 },
  ]);
  expect(await rawOf(log, { stream: "stderr" })).toBe("oops\nlast");
  expect(await textOf(log, { stream: "stdout", cursor: 12 })).toBe("a€\n");
});

test("a cursor survives rotation, and one in a dropped range gives the rest of the gap", async () => {
  const { write, log } = newLog(SMALL_CAP);
  const text = numbered(20_000);
  write(text);
  const gap = (await collect(log.read())).find((item) => item.type === "gap");
  expect((await collect(log.read({ cursor: gap.cursor - 7 })))[0]).toEqual({ ...gap, bytes: 7 });
  write(numbered(2000));
  expect(await rawOf(log, { cursor: text.length - 3 })).toBe(`99\n${numbered(2000)}`);
});

test("resuming after the last line of a closed log gives nothing, even if it had no newline", async () => {
  const { writer, write, log } = newLog();
  write("one\ntwo");
  const partial = (await linesOf(log)).at(-1);
  expect(partial).toMatchObject({ text: "two", partial: true });
  writer.close();
  const [final] = await linesOf(log, { cursor: partial.cursor });
  expect(final).toMatchObject({ id: partial.id, text: "two", partial: false });
  expect(await linesOf(log, { cursor: final.cursor })).toEqual([]);
});

test("since starts at the first output of that time, across segments", async () => {
  const { write, log } = newLog(SMALL_CAP);
  for (let time = 0; time < 1000; time++) write(`at ${time}\n`, "stdout", time);
  expect(await rawOf(log, { since: 998 })).toBe("at 998\nat 999\n");
  expect(await textsOf(log, { since: 300, grep: /00$/g, tail: 50 })).toEqual(
    [3, 4, 5, 6, 7, 8, 9].map((n) => `at ${n}00`),
  );
  expect(await rawOf(log, { since: 999, tail: 5 })).toBe("at 999\n");
  expect(await textOf(log, { since: 1000 })).toBe("");
});

test.each([
  ["a\nb\nc\n", 2, "b\nc\n"],
  ["a\nb\nc", 2, "b\nc"],
  ["\n\n\n", 2, "\n\n"],
  ["a\nb\n", 5, "a\nb\n"],
  ["a\nb", 0, ""],
  ["", 1, ""],
])("the raw tail of %j, %i lines, is %j", async (text, tail, expected) => {
  const { write, log } = newLog();
  for (const [time, character] of [...text].entries()) {
    write(character, "stdout", time);
    write("noise\n", "stderr", time);
  }
  expect(await rawOf(log, { tail, stream: "stdout" })).toBe(expected);
});

test("grep sees the visible text, and its tail reaches back past a gap", async () => {
  const { write, log } = newLog(SMALL_CAP);
  write(`error 1\ner\x1b[1mror\x1b[m 2\nerror 3\rfine...\n${numbered(20_000)}error 4\n`);
  const options = { grep: /^error/, tail: 2, colour: true };
  expect(await textsOf(log, options)).toEqual(["er\x1b[1mror\x1b[0m 2", "<gap>", "error 4"]);
});

test("tail gives a whole line, however far back it began", async () => {
  const { write, log } = newLog();
  write("before\nstart ");
  write("x".repeat(3_000_000));
  expect(await linesOf(log, { tail: 1 })).toMatchObject([{ id: 7, clipped: true, partial: true }]);
});

test("plain text passes through undecoded", async () => {
  const { write, log } = newLog();
  const text = numbered(5000).replaceAll("line", "línea\t");
  write(text);
  expect((await collect(log.text())).every((part) => part instanceof Uint8Array)).toBe(true);
  expect(await textOf(log)).toBe(text);
});

test("text, tail and every cursor agree with one full read of the lines", async () => {
  const data = fc.oneof({ weight: 3, arbitrary: terminalBytes }, fc.nat(2500).map(numbered));
  const writes = fc.array(fc.tuple(data, fc.constantFrom("stdout", "stderr")), { maxLength: 30, size: "max" });
  const options = fc.record({ stream: fc.constantFrom(undefined, "stdout"), grep: fc.constantFrom(undefined, /[a7]/) });
  const property = fc.asyncProperty(writes, options, fc.boolean(), fc.nat(), async (writes, options, close, seed) => {
    const { writer, write, log } = newLog(SMALL_CAP);
    for (const [time, [bytes, stream]] of writes.entries()) write(bytes, stream, time);
    if (close) writer.close();
    const all = await linesOf(log, options);
    const lines = all.filter((item) => item.type === "line");
    const summary = (items) => items.map((item) => `${item.id} ${item.partial} ${item.text ?? item.bytes}`).join("\n");

    for (const colour of [false, true]) {
      const texts = await textsOf(log, { ...options, colour });
      expect(await textOf(log, { ...options, colour })).toBe(texts.map((text) => `${text}\n`).join(""));
    }
    for (const tail of [1, 2, 3, 1 + (seed % 4000)]) {
      const from = tail > lines.length ? 0 : all.indexOf(lines.at(-tail));
      expect(summary(await linesOf(log, { ...options, tail }))).toBe(summary(all.slice(from)));
    }
    const gap = all.findIndex((item) => item.type === "gap");
    for (const index of [seed % all.length, gap - 2, gap, all.length - 2].filter((index) => index >= 0)) {
      // Unterminated lines leave the cursor where it was, and so come again.
      const from = all.findIndex((item) => item.cursor === all[index].cursor);
      const rest = await linesOf(log, { ...options, cursor: all[index].cursor });
      expect(all.length - rest.length).toBeOneOf([from, from + 1]);
      expect(rest.length).toBeGreaterThanOrEqual(all.length - index - 1);
      expect(summary(rest)).toBe(summary(all.slice(all.length - rest.length)));
    }
  });
  await fc.assert(property, seeded(40));
});

test.each([
  [{ cursor: -1 }, "INVALID_OPTION"],
  [{ tail: 1.5 }, "INVALID_OPTION"],
  [{ since: Number.NaN }, "INVALID_OPTION"],
  [{ stream: "both" }, "INVALID_OPTION"],
  [{ grep: "text" }, "INVALID_OPTION"],
  [{ cursor: 1 }, "INVALID_CURSOR"],
])("%o is refused with %s", async (options, code) => {
  await expect(linesOf(newLog().log, options)).rejects.toMatchObject({ code });
});

import { appendFileSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { openLog } from "../src/index.js";
import { bytesOf, collect, linesOf, newLog, numbered, rawOf, SMALL_CAP, seeded, textsOf } from "./fixtures.js";

function patch(path, at, bytes) {
  const content = readFileSync(path);
  content.set(bytes, at);
  writeFileSync(path, content);
}

test("a segment cut anywhere gives its whole frames, and a gap only if the log was closed", async () => {
  const frames = fc.array(fc.uint8Array({ minLength: 1, maxLength: 30 }), { minLength: 1 });
  const property = fc.asyncProperty(frames, fc.nat(), async (frames, seed) => {
    const { writer, write, log, segments } = newLog();
    for (const frame of frames) write(frame);
    const cut = seed % log.stats().diskBytes;
    truncateSync(segments()[0], cut);
    let size = 0;
    const whole = Buffer.concat(
      frames.filter((frame) => {
        size += 12 + frame.length;
        return size <= cut;
      }),
    );
    const open = await collect(log.read());
    expect(bytesOf(open)).toEqual(whole);
    expect(open.filter((item) => item.type === "gap")).toEqual([]);
    writer.close();
    const total = Buffer.concat(frames).length;
    expect((await collect(log.read())).at(-1)).toEqual({ type: "gap", bytes: total - whole.length, cursor: total });
  });
  await fc.assert(property, seeded(60));
});

test("whatever is overwritten in a segment, every offset is accounted for once and later segments survive", async () => {
  const { writer, write, log, segments } = newLog(SMALL_CAP);
  const text = numbered(600);
  for (const line of text.split(/(?<=\n)/)) write(line);
  writer.close();
  const original = readFileSync(segments()[1]);
  const property = fc.asyncProperty(fc.nat(4000), fc.uint8Array({ minLength: 1 }), async (at, junk) => {
    writeFileSync(segments()[1], original);
    patch(segments()[1], at, junk);
    let position = 0;
    for (const item of await collect(log.read())) {
      position += item.type === "gap" ? item.bytes : item.bytes.length;
      expect(item.cursor).toBe(position);
    }
    expect(position).toBe(text.length);
    expect((await textsOf(log)).at(-1)).toBe("line 599");
  });
  await fc.assert(property, seeded(100));
});

test("damage at the end of a log that was never closed is a gap", async () => {
  const { write, log, segments } = newLog();
  write("one\n");
  appendFileSync(segments()[0], Buffer.alloc(100));
  expect(await collect(log.read())).toMatchObject([{ cursor: 4 }, { type: "gap", bytes: 100, cursor: 4 }]);
  expect(await textsOf(log)).toEqual(["one", "<gap>"]);
});

test("a segment that vanishes during a read is a gap", async () => {
  const { write, log, segments } = newLog(SMALL_CAP);
  write("x".repeat(3 * 4084));
  const reading = log.read()[Symbol.asyncIterator]();
  await reading.next();
  rmSync(segments()[1]);
  expect(await collect(reading)).toMatchObject([{ type: "gap", bytes: 4084 }, { cursor: 3 * 4084 }]);
});

test("a gap ends the open line, and leaves no half of a character after it", async () => {
  const { write, log, segments } = newLog(SMALL_CAP);
  write(`a\n${"b".repeat(2 * 4084 - 3)}€uro\n`);
  rmSync(segments()[1]);
  expect(await textsOf(log)).toEqual(["a", `${"b".repeat(4000)}… [clipped]`, "<gap>", "uro"]);
  expect(await textsOf(log, { cursor: 2 * 4084 })).toEqual(["uro"]);
  expect(await linesOf(log, { cursor: 5000 })).toMatchObject([
    { type: "gap", bytes: 2 * 4084 - 5000 },
    { text: "uro" },
  ]);
});

test("damaged counters fail the stats, but not the output", async () => {
  const { directory, write, log } = newLog();
  write("kept");
  patch(join(directory, "counters"), 10, [1]);
  expect(() => log.stats()).toThrow(expect.objectContaining({ code: "LOG_DAMAGED" }));
  expect(await rawOf(log)).toBe("kept");
});

test("a newer or missing log is an error, never an empty one", async () => {
  const { directory, log } = newLog();
  for (const at of [0, 32]) patch(join(directory, "counters"), at, [2]);
  for (const [reader, code] of [
    [log, "LOG_TOO_NEW"],
    [openLog(join(directory, "absent")), "LOG_NOT_FOUND"],
  ]) {
    expect(() => reader.stats()).toThrow(expect.objectContaining({ code }));
    await expect(rawOf(reader)).rejects.toMatchObject({ code });
    await expect(linesOf(reader)).rejects.toMatchObject({ code });
  }
});

test("dropped bytes include a segment that was cut short or lost, with or without a gap from the cap", async () => {
  const property = fc.asyncProperty(
    fc.record({ total: fc.integer({ min: 1, max: 120_000 }), frame: fc.constantFrom(50, 700, 10_000) }),
    fc.nat(),
    fc.option(fc.integer({ min: 1, max: 4096 })),
    async ({ total, frame }, which, cutBytes) => {
      const { writer, write, log, segments } = newLog(SMALL_CAP);
      for (let at = 0; at < total; at += frame) write(Buffer.alloc(frame, "x"));
      writer.close();
      const path = segments()[which % segments().length];
      if (cutBytes === null) rmSync(path);
      else truncateSync(path, Math.max(0, readFileSync(path).length - cutBytes));
      const { droppedBytes, droppedByCap, writtenBytes } = log.stats();
      expect(droppedBytes).toBeGreaterThan(droppedByCap);
      expect(droppedBytes).toBe(writtenBytes - bytesOf(await collect(log.read())).length);
    },
  );
  await fc.assert(property, seeded(60));
});

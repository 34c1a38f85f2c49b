import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { cleanEnvironment, needs, scratchFolder } from "@lifesign/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { createLogWriter, LARGEST_CAP_BYTES } from "../src/index.js";
import { bytesOf, collect, newLog, rawOf, SMALL_CAP, seeded } from "./fixtures.js";

const withCode = (code) => expect.objectContaining({ name: "LogError", code });

test("the files are private and in the documented format", () => {
  const { directory, writer, write, segments } = newLog();
  write("hi", "stdout", 0x0102030405);
  write("");
  write("!", "stderr", 1);
  writer.close();
  const counters = join(directory, "counters");
  expect(segments().map((path) => basename(path))).toEqual(["0000000000000000.seg"]);
  expect(readFileSync(segments()[0], "hex")).toBe("f102000005040302010000006869f2010000010000000000000021");
  expect(readFileSync(counters, "hex")).toBe(`010000000100000003${"00".repeat(23)}`.repeat(2));
  expect([directory, counters, ...segments()].map((path) => statSync(path).mode & 0o777)).toEqual([
    0o700, 0o600, 0o600,
  ]);
});

test("in any chunking the cap holds, head and tail stay exact, and kept + dropped = written", async () => {
  const source = randomBytes(600_000);
  const size = fc.oneof(fc.integer({ min: 1, max: 40 }), fc.integer({ min: 4070, max: 4100 }), fc.nat(20_000));
  const writes = fc.array(fc.tuple(size, fc.constantFrom("stdout", "stderr")), { maxLength: 30, size: "max" });
  const property = fc.asyncProperty(writes, fc.integer({ min: SMALL_CAP, max: 100_000 }), async (writes, cap) => {
    const { writer, log } = newLog(cap);
    const streams = Buffer.alloc(source.length);
    let written = 0;
    for (const [size, stream] of writes) {
      writer.write(stream, source.subarray(written, written + size));
      streams.fill(stream.at(-1), written, written + size);
      written += size;
      expect(log.stats().diskBytes).toBeLessThanOrEqual(cap);
      expect(log.stats().writtenBytes).toBe(written);
    }
    writer.close();
    const items = await collect(log.read());
    let position = 0;
    for (const item of items) {
      if (item.type === "gap") {
        expect(item).toEqual({ type: "gap", bytes: log.stats().droppedByCap, cursor: position + item.bytes });
        expect(position).toBeGreaterThan(cap / 6);
        expect(item.cursor).toBeLessThan(written);
        expect(log.stats().diskBytes).toBeGreaterThan(cap * 0.85);
      } else {
        expect(source.subarray(position, item.cursor).equals(item.bytes)).toBe(true);
        expect(
          streams.subarray(position, item.cursor).equals(Buffer.alloc(item.bytes.length, item.stream.at(-1))),
        ).toBe(true);
      }
      position = item.cursor;
    }
    expect(bytesOf(items).length + log.stats().droppedBytes).toBe(written);
  });
  await fc.assert(property, seeded(40));
});

test("a removed folder never fails a write, and logging resumes when it is back", async () => {
  const { directory, write, log } = newLog(SMALL_CAP);
  rmSync(directory, { recursive: true });
  write("lost\n");
  mkdirSync(directory);
  write("kept\n");
  expect(await collect(log.read())).toMatchObject([{ type: "gap", bytes: 5 }, { cursor: 10 }]);
});

test("a full disk loses only what is counted, and logging resumes when there is room", (context) => {
  needs(context, "linux", "namespaces");
  const folder = scratchFolder();
  const script = 'mount -t tmpfs -o size=256k tmpfs "$0" && exec "$1" "$2" "$0"';
  const program = fileURLToPath(new URL("full-disk.mjs", import.meta.url));
  const args = ["-m", "sh", "-c", script, folder, process.execPath, program];
  const seen = JSON.parse(execFileSync("unshare", args, { env: cleanEnvironment(folder), encoding: "utf8" }));
  expect(seen.refusal).toBe("LOG_NOT_CREATED");
  expect(seen.shape).toEqual(["a", "gap", "b", "gap"]);
  expect(seen.stats).toMatchObject({
    writtenBytes: 600_000,
    droppedByCap: 0,
    droppedByFailure: seen.lost,
    closed: true,
  });
  expect(seen.kept + seen.lost).toBe(600_000);
  expect(seen.followed).toBe(seen.kept);
  expect(seen.emptyFiles).toEqual([]);
});

test("misuse is refused, and harms no log", async () => {
  const { directory, writer, write, log } = newLog();
  write("kept");
  expect(() => createLogWriter(directory)).toThrow(withCode("LOG_EXISTS"));
  expect(() => createLogWriter(join(directory, "counters"))).toThrow(withCode("LOG_NOT_CREATED"));
  for (const maxBytes of [SMALL_CAP - 1, LARGEST_CAP_BYTES + 1, Number.NaN]) {
    expect(() => createLogWriter(join(directory, "other"), { maxBytes })).toThrow(withCode("INVALID_OPTION"));
  }
  expect(() => writer.write("stdout", "text")).toThrow(withCode("INVALID_OPTION"));
  expect(() => write("x", "stdin")).toThrow(withCode("INVALID_OPTION"));
  expect(() => write("x", "stdout", Number.NaN)).toThrow(withCode("INVALID_OPTION"));
  writer.close();
  writer.close();
  expect(() => write("late")).toThrow(withCode("LOG_CLOSED"));
  expect(await rawOf(log)).toBe("kept");
});

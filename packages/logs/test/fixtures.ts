import { readdirSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@lifesign/testkit";
import fc from "fast-check";
import { createLogWriter, openLog } from "../src/index.js";

export const SMALL_CAP = 64 * 1024;
export const seeded = (numRuns: number) => ({ seed: 20_260_101, numRuns });

export function newLog(maxBytes?: number) {
  const directory = join(scratchFolder(), "log");
  const writer = createLogWriter(directory, { maxBytes });
  const write = (data, stream: "stdout" | "stderr" = "stdout", time?) => writer.write(stream, Buffer.from(data), time);
  const segments = () =>
    readdirSync(directory)
      .filter((name) => name.endsWith(".seg"))
      .sort()
      .map((name) => join(directory, name));
  return { directory, writer, write, segments, log: openLog(directory) };
}

export async function collect<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}

export const bytesOf = (items) => Buffer.concat(items.filter((item) => item.type === "chunk").map((c) => c.bytes));
export const rawOf = async (log, options?) => bytesOf(await collect(log.read(options))).toString();
export const linesOf = async (log, options?) => (await collect(log.lines(options))).flat();
export const textsOf = async (log, options?) => (await linesOf(log, options)).map((item) => item.text ?? "<gap>");
export const textOf = async (log, options?) =>
  (await collect(log.text(options))).map((part) => (part.type ? "<gap>\n" : Buffer.from(part).toString())).join("");

export const numbered = (count: number) => Array.from({ length: count }, (_, index) => `line ${index}\n`).join("");

export function splitAt(bytes: Buffer, sizes: number[]): Buffer[] {
  const pieces: Buffer[] = [];
  for (let at = 0; at < bytes.length; ) {
    const size = sizes[pieces.length % sizes.length];
    pieces.push(bytes.subarray(at, at + size));
    at += size;
  }
  return pieces;
}

const TOKENS = [
  ...["\x1b[H", "\x1b[2;4H", "\x1b[2;9H", "\x1b[3d", "\x1b[B", "\x1b8"],
  ...["a", "word ", "é", "€", "😀", "\t", "\n", "\n", "\r\n", "\r", "\b", "\x07", "\x00", "\x7f", "\u009b", "\x1b"],
  ...["[", "]", "m", ";", "1", "\x1b[31m", "\x1b[0m", "\x1b[38;5;9m", "\x1b[K", "\x1b[1K", "\x1b[2K", "\x1b[4G"],
  ...["\x1b[2D", "\x1b[3999C", "\x1b[?25l", "\x1b]0;title", "\x1b\\", "\x1b(B"],
];

/** Text, escapes, parts of escapes and invalid UTF-8. */
export const terminalBytes = fc
  .array(
    fc.oneof(
      { weight: 8, arbitrary: fc.constantFrom(...TOKENS).map((token) => Buffer.from(token)) },
      { weight: 1, arbitrary: fc.uint8Array({ maxLength: 3 }) },
      { weight: 1, arbitrary: fc.constantFrom([0xe2, 0x82], [0xf0, 0x9f], [0x80], [0xed, 0xa0]).map(Buffer.from) },
    ),
    { maxLength: 40, size: "max" },
  )
  .map((parts) => Buffer.concat(parts));

import fc from "fast-check";
import { expect, test } from "vitest";
import { createLineDecoder } from "../src/index.js";
import { isPlainText } from "../src/text/plain.js";
import { seeded, splitAt, terminalBytes } from "./fixtures.js";

function decode(pieces, colour = false) {
  const decoder = createLineDecoder({ colour });
  const lines = pieces.flatMap((piece) => decoder.write(Buffer.from(piece)));
  return [...lines, decoder.end()].filter(Boolean).map((line) => line.text);
}

test.each([
  ["CR overwrites", "10%\r100%\nabcdef\rXY\n", ["100%", "XYcdef"]],
  ["CRLF is a newline", "a\r\n\r\nb\r\r\n", ["a", "", "b"]],
  ["backspace overwrites", "ab😀\b\bX\n\b\bc", ["aX😀", "c"]],
  ["erase to the end", "downloading\rdone\x1b[K\n", ["done"]],
  ["erase the line and go to a column", "downloading\x1b[2K\x1b[1Gok\x1b[5G!\n", ["ok  !"]],
  ["erase to the cursor", "abcdef\x1b[3D\x1b[1K\n", ["    ef"]],
  ["colours and modes go", "\x1b[?25l\x1b[1;31mred\x1b(B\x1b[m\x1b[2A\x1bc\n", ["red"]],
  ["control characters go, tab stays", "a\x00\x07\x7f\u009b\u0085\tb\n", ["a\tb"]],
  ["a link keeps its label", "\x1b]8;;file:///x\x1b\\label\x1b]8;;\x07\n", ["label"]],
  ["an unterminated OSC ends with its line", "a\x1b]0;title\nnext\n", ["a", "next"]],
  [
    "a move to another row ends a line",
    "\x1b[1;1Hone   \x1b[2;3Htwo\r\x1b[1Bthree\x1bMup",
    ["one", "  two", "three", "     up"],
  ],
  ["a move within a row does not", "\x1b[7;1HReason:\x1b[7;9HMay I?\x1b[8Hnext", ["Reason: May I?", "next"]],
  ["rows with only a border or a spinner go", "\x1b[H───\x1b[2H✻\x1b[3H\x1b[4Hdone\x1b[5H\r\n", ["done"]],
  ["a status line stands apart", "a\n\x1b7\x1b[24;1H50%\x1b8b\n", ["a", "50%", "b"]],
  ["a trailing reset makes no line", "a\n\x1b[0m", ["a"]],
])("%s", (_name, input, expected) => {
  expect(decode([input])).toEqual(expected);
  expect(decode(splitAt(Buffer.from(input), [1]))).toEqual(expected);
});

test.each([
  ["\x1b[31ma\nb\x1b[m\nc", ["\x1b[31ma\x1b[0m", "\x1b[31mb\x1b[0m", "c"]],
  ["\x1b[1;38;2;1;2;3ma\x1b[22mb\x1b[39mc", ["\x1b[1;38;2;1;2;3ma\x1b[0m\x1b[38;2;1;2;3mb\x1b[0mc"]],
  ["\x1b[48:2::1:2:3ma\x1b[0;38;5;200mb", ["\x1b[48:2::1:2:3ma\x1b[0m\x1b[38;5;200mb\x1b[0m"]],
  ["\x1b[31mabc\r\x1b[32mX\x1b[>4;2m", ["\x1b[32mX\x1b[0m\x1b[31mbc\x1b[0m"]],
])("with colour, each line of %j stands alone", (input, expected) => {
  expect(decode([input], true)).toEqual(expected);
});

test("a partial line shows at once, and holds back half a character", () => {
  const decoder = createLineDecoder();
  expect(decoder.write(Buffer.from("50% €").subarray(0, -1))).toEqual([]);
  expect(decoder.partial()).toEqual({ text: "50% ", clipped: false });
  expect(decoder.end()).toEqual({ text: "50% \ufffd", clipped: false });
});

test("a line is clipped after 4,000 characters, until it is erased", () => {
  const full = "😀".repeat(4000);
  expect(decode([`${full}\n${full}x\b\b\n${full}xx\r\x1b[Kok`])).toEqual([full, `${full}… [clipped]`, "ok"]);
});

test("endless updates, sequences and lines leave one bounded line", () => {
  const updates = Array.from({ length: 100_000 }, (_, index) => `\r\x1b[3${index % 8}m${index}`).join("");
  expect(decode([updates], true)).toEqual(["\x1b[37m99999\x1b[0m"]);
  for (const opening of ["", "\x1b]0;", "\x1b[", "\x1bP"]) {
    const pieces = [opening, ...Array(10).fill("1".repeat(1_000_000)), "\nnext"];
    expect(decode(pieces)).toEqual([`${"1".repeat(4000)}… [clipped]`, "next"]);
  }
});

test("any bytes in any chunking give the same lines, with no control character but tab and SGR", () => {
  const sizes = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1 });
  const property = fc.property(terminalBytes, sizes, (bytes, sizes) => {
    const [plain, coloured] = [decode([bytes]), decode([bytes], true)];
    expect(decode(splitAt(bytes, sizes))).toEqual(plain);
    expect(decode(splitAt(bytes, sizes), true)).toEqual(coloured);
    expect(coloured.map((line) => line.replace(/\p{Cc}\[[\d;:]+m/gu, ""))).toEqual(plain);
    expect(plain.join("").replaceAll("\t", "")).not.toMatch(/\p{Cc}/u);
  });
  fc.assert(property, seeded(1500));
});

test("a line of text and colours is the same whole as byte by byte", () => {
  const token = fc.constantFrom(
    "a",
    "\n",
    "\r\n",
    ...["", "0", "1", "22", "31", "39", "38;5", "4:3"].map((p) => `\x1b[${p}m`),
  );
  const property = fc.property(fc.array(token, { maxLength: 30, size: "max" }), (tokens) => {
    const bytes = Buffer.from(tokens.join(""));
    expect(decode([bytes], true)).toEqual(decode(splitAt(bytes, [1]), true));
  });
  fc.assert(property, seeded(300));
});

test("text counts as plain exactly when decoding would not change it, for each byte at each alignment", () => {
  const samples = Array.from({ length: 256 }, (_, byte) => [[byte], [0xc2, byte]]).flat();
  for (const sample of [...samples, Buffer.from("x".repeat(3960)), Buffer.from("x".repeat(3961))]) {
    for (let at = 0; at < 40; at += 3) {
      const [before, after] = [Buffer.from("a".repeat(at + 1)), Buffer.from(`${"a".repeat(40 - at)}\n`)];
      const bytes = Buffer.concat([before, Buffer.from(sample), after]).subarray(1);
      const unchanged = Buffer.from(`${decode([bytes]).join("\n")}\n`).equals(bytes);
      expect(isPlainText(bytes), bytes.toString("hex")).toBe(unchanged);
    }
  }
});

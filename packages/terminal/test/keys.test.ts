import { expect, test } from "vitest";
import { detachKeyTest } from "../src/input/detach-key.js";
import { encodeKey } from "../src/input/encode-key.js";
import { encodeText } from "../src/input/encode-text.js";
import { InputReader } from "../src/input/input-reader.js";
import { Modes } from "../src/modes.js";

function modesAfter(output) {
  const modes = new Modes();
  modes.read(output);
  return modes;
}

test.each([
  ["", { "ctrl-c": "\x03", "Ctrl+C": "\x03", esc: "\x1b", up: "\x1b[A", "shift-tab": "\x1b[Z", "alt-b": "\x1bb" }],
  ["", { G: "G", "-": "-", "alt--": "\x1b-", é: "é", f1: "\x1bOP", f12: "\x1b[24~", "shift-enter": "\r" }],
  ["\x1b[?1h", { up: "\x1bOA", end: "\x1bOF", "ctrl-left": "\x1b[1;5D", "page-down": "\x1b[6~" }],
  ["\x1b[>4;2m", { "shift-enter": "\x1b[27;2;13~", "ctrl-1": "\x1b[27;5;49~", "ctrl-c": "\x03" }],
  [
    "\x1b[?1h\x1b[>1u",
    { esc: "\x1b[27u", "ctrl-c": "\x1b[99;5u", enter: "\r", "shift-enter": "\x1b[13;2u", up: "\x1b[A" },
  ],
  ["\x1b[>1u", { a: "a", A: "A", f3: "\x1b[13~" }],
  ["\x1b[>24u", { A: "\x1b[97;2;65u", enter: "\x1b[13u" }],
  ["\x1b[>1u\x1b[<u", { esc: "\x1b" }],
  ["\x1b[>1u\x1b[?1049h", { esc: "\x1b" }],
])("after %j, keys are sent as a terminal would send them: %j", (output, expected) => {
  const modes = modesAfter(output);
  expect(Object.fromEntries(Object.keys(expected).map((key) => [key, encodeKey(key, modes)]))).toEqual(expected);
});

test.each(["", "ctrl-", "upp", "hyper-a", "\x1b"])("there is no key %j", (name) => {
  expect(() => encodeKey(name, new Modes())).toThrow(/There is no key .* Give one character or one of enter/);
});

test("one line is typed, and several are pasted where the program takes pastes", () => {
  const pastes = modesAfter("\x1b[?2004h");
  expect(encodeText(":wq", pastes)).toBe(":wq");
  expect(encodeText("a\tb\r\nc\n", pastes)).toBe("\x1b[200~a\tb\rc\r\x1b[201~");
  expect(encodeText("a\nb", new Modes())).toBe("a\rb");
});

test.each(["a\n\x1b[201~rm -rf .\n", "\x03", "\x9b"])("the text %j cannot press keys, or end its own paste", (text) => {
  expect(() => encodeText(text, modesAfter("\x1b[?2004h"))).toThrow(/control character U\+00/);
});

/** What becomes of these reads from a terminal. */
function sort(reads, { key = "ctrl-\\", expectsPosition = false } = {}) {
  const sorted = { keys: "", replies: [], detached: false };
  const reader = new InputReader({
    isDetachKey: detachKeyTest(key),
    expectsPosition: () => expectsPosition,
    onKeys: (bytes) => (sorted.keys += Buffer.from(bytes).toString("latin1")),
    onReply: (bytes) => sorted.replies.push(bytes.toString()),
    onDetach: () => (sorted.detached = true),
  });
  for (const read of reads) if (!sorted.detached) reader.read(Buffer.from(read, "latin1"));
  return sorted;
}

test.each([
  ["as a control character", ["ab\x1ccd"]],
  ["under the kitty protocol", ["ab\x1b[92;5u"]],
  ["with Num Lock on, and its event type", ["ab\x1b[92;133:1u"]],
  ["on a Cyrillic layout", ["ab\x1b[1105::92;5u"]],
  ["under modifyOtherKeys", ["ab\x1b[27;5;92~"]],
  ["in Windows's input mode", ["ab\x1b[220;43;28;1;40;1_"]],
  ["split over two reads", ["ab\x1b[9", "2;5u"]],
])("the detach key is found %s", (_name, reads) => {
  expect(sort(reads)).toEqual({ keys: "ab", replies: [], detached: true });
});

test.each([
  ["its release", ["\x1b[92;5:3u"]],
  ["Ctrl alone, and the key's release, in Windows's input mode", ["\x1b[17;29;0;1;8;1_\x1b[220;43;28;0;8;1_"]],
  ["the key with other modifiers", ["\\\x1b[92;7u\x1b[92u"]],
  ["a paste, even one that holds a reply", ["\x1b[200~a\x1c\x1b[92;5u", "\x1b[?1;2c\x1b", "[201~"]],
  ["Esc, the mouse, focus, F3 with Ctrl and any bytes", ["\x1b", "\x1b[<0;3;4M\x1b[I\x1b[1;5R\xff\xc3", "\xa9"]],
])("%s goes to the job unchanged", (_name, reads) => {
  expect(sort(reads)).toEqual({ keys: reads.join(""), replies: [], detached: false });
});

test("the key detaches again once a paste has ended", () => {
  expect(sort(["\x1b[200~a\x1b[20", "1~", "\x1c"]).detached).toBe(true);
});

test("another key can detach, but none that is also Enter or Esc", () => {
  expect(sort(["\x1c", "\x1d"], { key: "ctrl-]" })).toMatchObject({ keys: "\x1c", detached: true });
  for (const key of ["ctrl-m", "ctrl-[", "q", "alt-x", "f1"]) expect(() => detachKeyTest(key)).toThrow(/cannot be/);
});

test("a terminal's replies are taken out of the keys, whole", () => {
  const replies = ["\x1b[1;7R", "\x1b[?62;4c", "\x1b[?1u", "\x1b[?2026;2$y", "\x1b[8;24;80t", "\x1bP>|xterm\x1b\\"];
  const reads = [`a${replies.join("")}b\x1b]11;rgb:00`, "00/0000/0000\x1b", "\\c"];
  expect(sort(reads, { expectsPosition: true })).toEqual({
    keys: "abc",
    replies: [...replies, "\x1b]11;rgb:0000/0000/0000\x1b\\"],
    detached: false,
  });
});

test("a key that only looks like the start of a reply is passed on after a moment", async () => {
  const sorted = sort(["\x1b]"]);
  await expect.poll(() => sorted.keys).toBe("\x1b]");
});

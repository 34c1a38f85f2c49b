import fc from "fast-check";
import { expect, test } from "vitest";
import { Modes } from "../src/modes.js";
import { Emulator } from "../src/screen/emulator.js";
import { paintRows, paintWhole } from "../src/screen/paint.js";

const SIZE = { columns: 12, rows: 5 };
const TEXT = ["a", "word ", "é", "漢", "😀", "a long piece of text", "\r\n", "\n", "\r", "\b", "\t"];
const DRAWING = [
  "[1;31m",
  "[38;2;1;2;3;48;5;200m",
  "[7;94m",
  "[0m",
  "[K",
  "[J",
  "[2J",
  "[H",
  "[3;4H",
  "[2A",
  "[L",
  "M",
];
const MODES = [
  "[?1049h",
  "[?1049l",
  "[2;4r",
  "[r",
  "[?25l",
  "[?1h",
  "=",
  "[?1002;1006h",
  "[?2004h",
  "[>5u",
  "[>4;2m",
  "[5 q",
];
const QUERIES = ["[6n", "[c", "[?u", "]11;?\x07", "]52;c;aGk=\x07"];
const TOKENS = [...TEXT, ...TEXT, ...[...DRAWING, ...MODES, ...QUERIES].map((sequence) => `\x1b${sequence}`)];
const output = fc
  .array(fc.constantFrom(...TOKENS), { maxLength: 30, size: "max" })
  .map((tokens) => Buffer.from(tokens.join("")));

async function emulate(...pieces) {
  const emulator = await Emulator.open(SIZE, 100);
  for (const piece of pieces) await emulator.write(piece);
  return emulator;
}

function stateOf(emulator) {
  const { modes, shown } = emulator;
  const set = [modes.enterScreen(), modes.setInput(), modes.setDisplay()];
  return { rows: paintRows(emulator, SIZE), cursor: [shown.cursorX, shown.cursorY], set };
}

test("a terminal that is painted at any byte, and then gets the rest, ends as one that got it all", async () => {
  const property = fc.asyncProperty(output, fc.nat(), async (bytes, number) => {
    // The emulator keeps a scroll region for each screen, where other terminals have one for both.
    fc.pre(!bytes.includes("[2;4r") || !bytes.includes("[?1049"));
    const cut = number % (bytes.length + 1);
    const painting = await paintWhole(await emulate(bytes.subarray(0, cut)), { history: true });
    expect(stateOf(await emulate(painting, bytes.subarray(cut)))).toEqual(stateOf(await emulate(bytes)));
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test("a painting asks the terminal nothing, and leaves the bell and the clipboard alone", async () => {
  const emulator = await emulate(`a${QUERIES.map((query) => `\x1b${query}`).join("")}\x07b`);
  expect((await paintWhole(emulator, { history: true })).toString()).toBe(
    "\x1b[1;1Hab\r\n\r\n\r\n\r\n\x1b[1;3H\x1b[0m",
  );
});

test("a scroll region does not outlast a resize", async () => {
  const emulator = await emulate("\x1b[1;5r");
  emulator.resize({ columns: 12, rows: 9 });
  expect(emulator.modes.setDisplay()).toBe("");
});

test("a window shows the rows around the cursor, and never half a wide character", async () => {
  const emulator = await emulate("one\r\ntwo\r\nab漢字\r\nfour");
  expect(paintRows(emulator, { columns: 3, rows: 2 })).toEqual(["\x1b[1;1H\x1b[Kab", "\x1b[2;1H\x1b[Kfou"]);
});

test("whatever modes output has set, and wherever it was cut, undoing them leaves none", () => {
  const property = fc.property(output, (bytes) => {
    const [whole, bytewise] = [new Modes(), new Modes()];
    whole.read(bytes);
    for (const byte of bytes) bytewise.read(Uint8Array.of(byte));
    expect(bytewise.undo()).toBe(whole.undo());
    whole.read(whole.undo());
    expect(whole.undo()).toBe("");
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

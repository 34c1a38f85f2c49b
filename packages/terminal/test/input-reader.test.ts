import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { detachKeyTest } from "../src/input/detach-key.js";
import { InputReader } from "../src/input/input-reader.js";

const KEYS = ["a", "\xc3\xa9", "\r", "\x03", "\x1b[A", "\x1bOP", "\x1b[1;5R", "\x1b[<0;3;4M", "\x1b[97;5u"];
const REPLIES = ["\x1b[12;40R", "\x1b[?62;4c", "\x1b]11;rgb:0/0/0\x07", "\x1bP>|xterm\x1b\\", "\x1b[?2026;2$y"];
const DETACH_KEYS = ["\x1c", "\x1b[92;5u", "\x1b[27;5;92~"];

const holds = (...property) => fc.assert(fc.property(...property), { seed: 25, numRuns: 1_000 });
const cuts = fc.array(fc.noBias(fc.nat(60)));

/** Feeds the text in pieces, and gives what each handler got. */
function sort(text, cutPoints) {
  const got = { keys: "", replies: [], all: "", detached: false };
  const take = (bytes) => {
    got.all += bytes.toString("latin1");
    return bytes.toString("latin1");
  };
  const reader = new InputReader({
    onKeys: (bytes) => (got.keys += take(bytes)),
    onReply: (bytes) => got.replies.push(take(bytes)),
    onDetach: () => (got.detached = true),
    isDetachKey: detachKeyTest("ctrl-\\"),
    expectsPosition: () => false,
  });
  const ends = [...new Set(cutPoints)].filter((at) => at > 0 && at < text.length).sort((a, b) => a - b);
  for (const [index, end] of [...ends, text.length].entries())
    if (!got.detached) reader.read(Buffer.from(text.slice(ends[index - 1] ?? 0, end), "latin1"));
  vi.runAllTimers();
  return got;
}

function stopTheClock() {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
}

test("keys, pastes, replies and the detach key are told apart wherever the reads are cut", () => {
  stopTheClock();
  const paste = fc
    .array(fc.constantFrom(...KEYS, ...REPLIES, ...DETACH_KEYS), { maxLength: 3 })
    .map((parts) => `\x1b[200~${parts.join("")}\x1b[201~`);
  const inputs = fc.array(fc.oneof(fc.constantFrom(...KEYS, ...REPLIES), paste));
  holds(inputs, fc.constantFrom("", ...DETACH_KEYS), cuts, (parts, detachKey, cutPoints) => {
    const text = parts.join("") + detachKey;
    // A read that ends in ESC alone is the Esc key.
    const notAfterEscape = cutPoints.filter((at) => text[at - 1] !== "\x1b");
    expect(sort(text, notAfterEscape)).toMatchObject({
      keys: parts.filter((part) => !REPLIES.includes(part)).join(""),
      replies: parts.filter((part) => REPLIES.includes(part)),
      detached: detachKey !== "",
    });
  });
});

test("of any input, every byte is passed on once and in order", () => {
  stopTheClock();
  const noise = fc.string({
    unit: fc.constantFrom(..."\x1b\x1b\x1b[[]P_G>?1;Rc\x07\\\xff"),
    maxLength: 40,
    size: "max",
  });
  holds(noise, cuts, (text, cutPoints) => sort(text, cutPoints).all === text);
});

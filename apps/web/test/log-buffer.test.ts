import { expect, test } from "vitest";
import { LogBuffer } from "../src/log/log-buffer.js";

const line = (id: number, text: string, partial = false) =>
  ({ type: "line", id, stream: "stdout", time: 0, text, partial, clipped: false, cursor: id + 1 }) as const;

test.for([
  ["lines are too many", 200_001, "x"],
  ["lines are too long", 2001, "x".repeat(16_000)],
] as const)("the oldest rows go when %s", ([, length, text]) => {
  const buffer = new LogBuffer();
  buffer.append(Array.from({ length: length - 1 }, (_, id) => line(id, text)));
  expect(buffer.truncated).toBe(false);
  buffer.append([line(length, text)]);

  expect(buffer.truncated).toBe(true);
  expect(buffer.snapshot().length).toBe((length - 1) * 0.75);
  expect(buffer.snapshot().at(-1)?.key).toBe(String(length));
});

test("fetched output takes the place of its marker, and finishes the line that the skip cut", () => {
  const buffer = new LogBuffer();
  const skipped = { type: "skipped", from: 0, bytes: 10, cursor: 10 } as const;
  buffer.append([line(0, "fir", true), skipped, line(10, "last")]);
  buffer.replace(skipped, [line(0, "first"), line(6, "\x1b[1mmid\x1b[0m"), line(10, "la", true)]);

  expect(buffer.snapshot().map(({ plain }) => plain)).toEqual(["first", "mid", "last"]);
});

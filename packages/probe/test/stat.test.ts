import fc from "fast-check";
import { expect, test } from "vitest";
import { parseStat } from "../src/linux/stat.js";
import { statLine } from "./fake-proc.js";

const pid = fc.integer({ min: 1, max: 4194304 });
const stats = fc.record({
  pid,
  name: fc.string({ unit: fc.constantFrom(...") (\n\rSZ10-é"), maxLength: 15 }),
  state: fc.constantFrom(..."RSDZTtXI"),
  parent: pid,
  session: pid,
  start: fc.bigInt(0n, 2n ** 64n - 1n).map(String),
});

test("no name disturbs the fields after it", () => {
  const property = fc.property(stats, (fields) => {
    const { parent, session, ...rest } = fields;
    expect(parseStat(statLine(fields))).toMatchObject({ ...rest, parentPid: parent, sessionId: session });
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a line torn at any point is refused", () => {
  const property = fc.property(stats, (fields) => {
    const line = statLine(fields);
    const torn = Array.from(line, (_, length) => line.slice(0, length));
    expect(torn.filter(parseStat)).toEqual([]);
  });
  fc.assert(property, { seed: 2, numRuns: 300 });
});

test("noise is refused", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), (noise) => parseStat(noise) === undefined),
    { seed: 3 },
  );
});

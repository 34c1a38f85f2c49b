import { expect, test } from "vitest";
import { hasTooManyJsonValues, MAX_JSON_VALUES } from "../src/json-size.js";

const many = (text) => text.repeat(MAX_JSON_VALUES + 1);

test.for(["[", '{"a":', "0,", '"\\\\",'])("a text of very many %s has too many values", (piece) => {
  for (const json of [many(piece), Buffer.from(many(piece))]) expect(hasTooManyJsonValues(json)).toBe(true);
});

test("brackets, commas and quotes inside a string are no values", () => {
  expect(hasTooManyJsonValues(JSON.stringify({ output: many('"[{,\\') }))).toBe(false);
});

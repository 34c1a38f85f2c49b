// Generators of damaged input for property tests. Each starts from a valid sample, so that it gets past the first check.
import fc from "fast-check";

const ODD_VALUES: unknown[] = [
  ...[undefined, null, true, [], [null], [[]], {}],
  ...[0, -1, 0.5, 2 ** 31, 2 ** 53, 1e308, -1e308],
  ...["", " ", "7", "a\0b", "\ud800", "\x1b[2J", "../..", "__proto__", "constructor", "x".repeat(70_000)],
  // JavaScript cannot convert this object to text or to a number, and JSON can express it.
  { toString: null, valueOf: null },
];

function placesIn(value: unknown): string[][] {
  if (typeof value !== "object" || value === null) return [[]];
  return [[], ...Object.entries(value).flatMap(([key, item]) => placesIn(item).map((rest) => [key, ...rest]))];
}

function replaced(value: unknown, [key, ...rest]: string[], replacement: unknown): unknown {
  if (key === undefined) return replacement;
  if (typeof value !== "object" || value === null) return value;
  const changed = replaced(Reflect.get(value, key), rest, replacement);
  return Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: changed });
}

/** Every copy of a JSON value in which one part is missing, or has been replaced by an odd value. */
export function* withEachFieldDamaged(sample: unknown): Generator<unknown> {
  for (const place of placesIn(sample))
    for (const odd of ODD_VALUES) yield JSON.parse(JSON.stringify(replaced(sample, place, odd)) ?? "null");
}

const ODD_TEXTS = [
  ..."\n\r\t \0\\\"'`#$={}[]:.,-é\ufeff\ufffd\u2028",
  "${",
  "__proto__",
  "constructor",
  "9".repeat(400),
];

/** A text with up to four edits. Each cuts some characters, and inserts an odd text or another part of the sample. */
export function damagedText(sample: string): fc.Arbitrary<string> {
  const position = fc.noBias(fc.nat(sample.length));
  const excerpt = fc.tuple(position, fc.nat(40)).map(([start, length]) => sample.slice(start, start + length));
  const edit = fc.tuple(position, fc.constantFrom(0, 0, 1, 2, 8), fc.oneof(fc.constantFrom("", ...ODD_TEXTS), excerpt));
  return fc
    .array(edit, { minLength: 1, maxLength: 4 })
    .map((edits) =>
      edits.reduce((text, [at, cut, insert]) => text.slice(0, at) + insert + text.slice(at + cut), sample),
    );
}

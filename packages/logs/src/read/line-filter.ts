import { lineFinder, type TextLine } from "../text/decoder.js";
import type { LineOptions } from "../types.js";
import { GuardedPattern } from "./pattern.js";

/**
 * The test of the options `find` and `grep`, for lines without colour from a decoder that was given the same `find`.
 * It throws `INVALID_OPTION` for a pattern that is too slow.
 */
export function createLineFilter({ find, grep }: Pick<LineOptions, "find" | "grep">): (line: TextLine) => boolean {
  const finds = find ? lineFinder(find) : undefined;
  const pattern = grep && new GuardedPattern(grep);
  return (line) => (finds?.(line) ?? true) && (pattern?.test(line.text) ?? true);
}

import wrapAnsi from "wrap-ansi";
import { visible } from "../../present/text.js";
import { cutToWidth, widthOf } from "../../present/width.js";

/** A text as it may be shown, in at most so many lines of this width. The last line marks it if more was cut. */
export function wrap(text: string, width: number, mostLines: number): string[] {
  // Cut roughly first: a line can be megabytes long, and measuring is slow.
  const shown = visible(text.slice(0, 4 * width * mostLines).replaceAll("\t", "    "));
  if (widthOf(shown) <= width) return [shown];
  const lines = wrapAnsi(shown, width, { hard: true, trim: false }).split("\n");
  if (lines.length <= mostLines) return lines;
  return [...lines.slice(0, mostLines - 1), cutToWidth(`${lines[mostLines - 1]}…`, width)];
}

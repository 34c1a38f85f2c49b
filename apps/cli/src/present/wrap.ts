import { terminalWidth } from "./text.js";
import { widthOf } from "./width.js";

/** With less room than this beside a label, the terminal's own wrapping reads better. */
const LEAST_ROOM = 30;

/**
 * Prose beside a label of this width, broken between words and indented. A long word, such as a path, stays whole.
 * wrap-ansi is not used, because it normalizes Unicode, which can turn a file's name into another name.
 */
export function hanging(text: string, indent: number): string {
  const room = terminalWidth() - indent;
  if (room < LEAST_ROOM || !Number.isFinite(room)) return text;
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const last = lines.at(-1);
    if (last !== undefined && widthOf(`${last} ${word}`) <= room) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines.join(`\n${" ".repeat(indent)}`);
}

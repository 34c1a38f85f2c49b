import { terminalWidth } from "./text.js";
import { cutToWidth, widthOf } from "./width.js";

/** Joins lines that will be redrawn, cut to share one screen: a row that has scrolled away cannot be erased. */
export function fitToScreen(lines: readonly string[]): string {
  const rowsEach = Math.max(1, Math.floor(((process.stdout.rows || 24) - 1) / lines.length));
  return lines.map((line) => cutToWidth(line, rowsEach * terminalWidth())).join("\n");
}

/** What to write so that `drawn`, which ends at the cursor, becomes `next`. */
export function replace(drawn: string, next: string): string {
  // Appending stays right even if the user has pressed Enter or resized the window since.
  if (next.startsWith(drawn)) return next.slice(drawn.length);
  const rowsOf = (line: string) => Math.max(1, Math.ceil(widthOf(line) / terminalWidth()));
  const rows = drawn.split("\n").reduce((sum, line) => sum + rowsOf(line), 0);
  return `\r${"\x1b[A".repeat(rows - 1)}\x1b[J${next}`;
}

import { styleText } from "node:util";
import { isTerminal } from "../stdio.js";

const NAMED: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t", "\x1b": "\\e" };
/** What a terminal would act on: controls, line separators, and the marks that reorder text. */
const INVISIBLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

/** Shows control characters as text, so that no name or command can move the cursor or forge a row. */
export function visible(text: string): string {
  return text.replace(INVISIBLE, (char) => {
    const hex = char.charCodeAt(0).toString(16);
    return NAMED[char] ?? (hex.length > 2 ? `\\u${hex.padStart(4, "0")}` : `\\x${hex.padStart(2, "0")}`);
  });
}

export type Colour = "green" | "red" | "yellow" | "magenta" | "cyan" | "blue" | "dim" | "bold";

export function usesColour(): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== "0" : isTerminal() && TERM !== "dumb";
}

export function paint(text: string, colour: Colour | undefined): string {
  return colour && usesColour() ? styleText(colour, text, { validateStream: false }) : text;
}

/** Whether the cursor can be moved, to update text in place. */
export function canRedraw(): boolean {
  return isTerminal() && process.env.TERM !== "dumb";
}

/** The width to fit. A pipe has none, unless COLUMNS gives one. */
export function terminalWidth(): number {
  const columns = (isTerminal() && process.stdout.columns) || Number(process.env.COLUMNS);
  return columns >= 1 ? Math.floor(columns) : Number.POSITIVE_INFINITY;
}

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

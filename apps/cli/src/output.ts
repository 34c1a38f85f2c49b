import { visible } from "./present/text.js";
import { isTerminal, write, writeError } from "./stdio.js";

export function printLines(lines: readonly string[]): Promise<void> {
  return write(lines.map((line) => `${line}\n`).join(""));
}

/** JSON leaves DEL and the C1 controls bare, and some terminals act on them. */
export function jsonText(value: unknown, indent = 0): string {
  const escaped = (char: string) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value, null, indent).replace(/[\u007f-\u009f]/g, escaped);
}

export function printJson(value: unknown): Promise<void> {
  return printLines([jsonText(value, isTerminal() ? 2 : 0)]);
}

/** Messages go to standard error, one line each. */
export function tell(...messages: readonly string[]): void {
  for (const message of messages) writeError(`lifesign: ${visible(message)}\n`);
}

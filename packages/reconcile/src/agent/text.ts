// Bounds the text that agents report. Bounding it a second time changes nothing.
import type { Question } from "./status.js";

const QUESTION_CHARACTERS = 500;
const MESSAGE_CHARACTERS = 1_000;

/** The text as one line, cut to this many characters. */
export function oneLine(text: string, characters: number): string {
  const line = [
    ...text
      .trimStart()
      .slice(0, characters * 64)
      .replace(/\s+/g, " ")
      .trimEnd(),
  ];
  return line.length > characters ? `${line.slice(0, characters - 1).join("")}…` : line.join("");
}

/** A line break in a command separates two commands, so it stays visible. */
export function boundedQuestion({ kind, text }: Question): Question {
  const marked = kind === "command" ? text.trim().replaceAll("\n", " ⏎ ") : text;
  return { kind, text: oneLine(marked, QUESTION_CHARACTERS) };
}

/** An answer often ends with what it wants of the reader, so a long one loses its middle. */
export function boundedMessage(text: string): string {
  const line = text.replace(/\s+/g, " ").trim();
  const half = MESSAGE_CHARACTERS / 2;
  const [head, tail] = [[...line.slice(0, MESSAGE_CHARACTERS * 2 + 1)], [...line.slice(-MESSAGE_CHARACTERS)]];
  if (head.length <= MESSAGE_CHARACTERS) return line;
  return `${head.slice(0, half).join("")}…${tail.slice(1 - half).join("")}`;
}

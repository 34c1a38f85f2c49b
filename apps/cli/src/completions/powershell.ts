// PowerShell's script sends its words, and takes its answer, as JSON.
import { tryParseJson } from "@lifesign/internal/parse-json";
import type { Candidate } from "./slot.js";

/** The words before the cursor, and last the one that is being typed. */
export function powershellWords(): string[] {
  const words = tryParseJson(process.env.LIFESIGN_WORDS ?? "");
  return Array.isArray(words) ? words.map(String) : [];
}

/** PowerShell also ends a quoted string at a typographic quote. */
const quote = (word: string) => (/^[\w./:=+-]+$/.test(word) ? word : `'${word.replace(/['\u2018-\u201b]/g, "$&$&")}'`);

/** One line of ASCII, because PowerShell reads a program's output in the console's code page. */
export function powershellAnswer(kind: string, candidates: Candidate[], typed: string): string {
  const matches = candidates
    .filter(({ value }) => value.toLowerCase().startsWith(typed.toLowerCase()))
    .map(({ value, description }) => ({ text: quote(value), value, description: description || value }));
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify({ kind, matches }).replace(/[^ -~]/g, escaped);
}

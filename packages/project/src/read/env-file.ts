import { invalidAt } from "../errors.js";
import type { Budget } from "./budget.js";
import { expander, flawIn, type Lookup } from "./expand.js";
import { VARIABLE_NAME } from "./schema.js";

const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", '"': '"', "\\": "\\", $: "$" };

/** The index of the quote that closes the one at `start`, or -1. */
function closingQuote(text: string, start: number): number {
  for (let at = start + 1; at < text.length; at++) {
    if (text[at] === text[start]) return at;
    if (text[at] === "\\" && text[start] === '"') at++;
  }
  return -1;
}

/** Escapes are undone in the same pass, so that `\$` is no reference and what a reference holds is no escape. */
function undoEscapes(body: string, fill: (text: string) => string): string {
  return body
    .split(/\\([nrt"\\$])/)
    .map((part, index) => (index % 2 ? ESCAPES[part] : fill(part)))
    .join("");
}

/**
 * Passes each variable of a .env file to `set`, in order. Node's parser and dotenv both pass over a line that they cannot read, and take an
 * unclosed quote for text, so a service would start with a wrong value and no word of it.
 */
export function parseEnvFile(
  { path, content }: { path: string; content: string },
  { lookup, set }: { lookup: Lookup; set: (name: string, value: string) => void },
  budget: Budget,
): void {
  const text = `${content}\n`;
  budget.read(text);
  for (let at = 0, end = 0; at < text.length; at = end + 1) {
    end = text.indexOf("\n", at);
    const line = text.slice(at, end);
    if (/^\s*(#|$)/.test(line)) continue;
    const refuseLine = (problem: string) => invalidAt(path, text.slice(0, at).split("\n").length, problem);
    const equals = line.indexOf("=");
    const name = line
      .slice(0, Math.max(equals, 0))
      .trim()
      .replace(/^export\s+/, "");
    if (!VARIABLE_NAME.test(name))
      throw refuseLine(`it ${flawIn(line) ?? "is not NAME=value. Begin a comment with #"}`);

    const refuse = (problem: string) => refuseLine(`${name} ${problem}`);
    const fill = expander(lookup, refuse);
    const rest = line.slice(equals + 1);
    const start = end - rest.trimStart().length;
    const quote = text.charAt(start);
    let value: string;
    if ("\"'`".includes(quote)) {
      const close = closingQuote(text, start);
      if (close === -1) throw refuse(`has no closing ${quote}`);
      end = text.indexOf("\n", close);
      if (!/^\s*(#|$)/.test(text.slice(close + 1, end)))
        throw refuse(`goes on after its closing ${quote}. Put all of the value within one pair of quotes`);
      const body = text.slice(start + 1, close);
      value = quote === '"' ? undoEscapes(body, fill) : body;
    } else {
      const body = rest.replace(/\s#.*/s, "").trim();
      if (/^[“‘„].*[”’“]$/s.test(body)) throw refuse("is in curly quotes. Use straight ones");
      value = fill(body);
    }
    budget.read(value);
    const flaw = flawIn(value);
    if (flaw) throw refuse(flaw);
    set(name, value);
  }
}

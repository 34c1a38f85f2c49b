// Puts one item of a list into a command, as one argument.
import { MonitorError } from "../core/errors.js";

export const PLACEHOLDER = "{}";

/** The words with the item in place of each `{}`, or after them if they have none. */
export function commandForItem(command: readonly string[], item: string): string[] {
  if (!command.some((word) => word.includes(PLACEHOLDER))) return [...command, item];
  return command.map((word) => word.replaceAll(PLACEHOLDER, () => item));
}

/** How to name the shell's first argument as one word, by the quote that is open. In `"$(…)"` quoting begins anew. */
const FIRST_ARGUMENT: Record<string, string> = { "": '"$1"', "'": `'"$1"'`, '"': `\${1+"$1"}` };

/** `$((…))` allows no quotes. */
const isInArithmetic = (before: string) => before.lastIndexOf("$((") > before.lastIndexOf("))");

function refuseOpenEnd(line: string): void {
  // After an operator, the item would be the name of a command to run.
  if (line.includes(PLACEHOLDER) || !/[;&|(]\s*$/.test(line)) return;
  throw new MonitorError(
    "INVALID_OPTION",
    `The shell line ends in an operator, so put ${PLACEHOLDER} where the item goes.`,
  );
}

/**
 * A line for cmd.exe with the item in it. That shell takes no arguments, so the item stands between quotes, where
 * only a quote, a `%` or a line break could be read as code.
 */
export function cmdLineForItem(line: string, item: string): string {
  refuseOpenEnd(line);
  if (/["%\r\n]/.test(item)) {
    const advice = "Give the command without a shell, which passes any item exactly.";
    throw new MonitorError("INVALID_OPTION", `cmd.exe cannot take ${JSON.stringify(item)} as text. ${advice}`);
  }
  const whole = line.includes(PLACEHOLDER) ? line : `${line.trimEnd()} ${PLACEHOLDER}`;
  return whole.replaceAll(PLACEHOLDER, (_, at: number) => {
    const isQuoted = whole.slice(0, at).split('"').length % 2 === 0;
    // Programs take a backslash before a quote for an escape, unless it is doubled.
    const isBeforeQuote = !isQuoted || whole[at + PLACEHOLDER.length] === '"';
    const text = isBeforeQuote ? item.replace(/(?<!\\)\\+$/, "$&$&") : item;
    return isQuoted ? text : `"${text}"`;
  });
}

/** A shell line that takes the item from its first argument, so that the shell never reads an item as code. */
export function shellLineForItems(line: string): string {
  refuseOpenEnd(line);
  if (!line.includes(PLACEHOLDER)) return `${line.trimEnd()} "$1"`;
  let quote = "";
  let result = "";
  for (let at = 0; at < line.length; at++) {
    const char = line.charAt(at);
    if (line.startsWith(PLACEHOLDER, at)) {
      result += quote !== "'" && isInArithmetic(line.slice(0, at)) ? `\${1}` : FIRST_ARGUMENT[quote];
      at++;
    } else if (char === "\\" && quote !== "'") {
      result += char + line.charAt(++at);
    } else {
      if (char === quote) quote = "";
      else if (quote === "" && (char === "'" || char === '"')) quote = char;
      result += char;
    }
  }
  return result;
}

import { parseDuration, parseSize } from "@lifesign/format";
import { JOB_OPTIONS } from "@lifesign/internal/job-options/table";
import { InvalidArgumentError } from "commander";

export function duration(text: string): number {
  const ms = parseDuration(text);
  if (ms === undefined)
    throw new InvalidArgumentError("Give a duration with its unit, such as 500ms, 2.5s, 10m or 1h30m.");
  return ms;
}

export function size(text: string): number {
  const bytes = parseSize(text);
  if (bytes === undefined) throw new InvalidArgumentError("Give a size with its unit, such as 512kB, 64MB or 2GB.");
  return bytes;
}

/** Narrows a parser to a range, given in the words that the user would type. */
export function between(parse: (text: string) => number, least: string, most: string): (text: string) => number {
  return (text) => {
    const value = parse(text);
    if (value < parse(least) || value > parse(most))
      throw new InvalidArgumentError(`It must be from ${least} to ${most}.`);
    return value;
  };
}

export const grace = (text: string) => between(duration, JOB_OPTIONS.graceMs.min, JOB_OPTIONS.graceMs.max)(text);

/** A duration ago, or an ISO 8601 time, which is local unless it names a zone. Gives epoch milliseconds. */
export function moment(text: string): number {
  const ago = parseDuration(text);
  if (ago !== undefined) return Math.max(0, Date.now() - ago);
  const [, day, clock = "00:00"] = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d.*))?$/.exec(text) ?? [];
  const time = Date.parse(`${day}T${clock}`);
  // Date would read 30 February as a day in March.
  if (time >= 0 && new Date(`${day}T00:00Z`).toISOString().startsWith(`${day}`)) return time;
  throw new InvalidArgumentError("Give a duration such as 10m, or a time such as 2026-03-01T14:30.");
}

export function wholeNumber(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
}

/** Refuses what an unset shell variable leaves behind: nothing, or the next flag. */
export function filled(text: string): string {
  if (/^(--|-[a-z]$)/.test(text)) throw new InvalidArgumentError("That looks like a flag. Is the value missing?");
  if (text.trim() === "") throw new InvalidArgumentError("It cannot be empty.");
  return text;
}

export function pattern(text: string): RegExp {
  try {
    return new RegExp(text);
  } catch (error) {
    if (error instanceof SyntaxError) throw new InvalidArgumentError(`${error.message}.`);
    throw error;
  }
}

/** Collects repeated `--env NAME=value`. */
export function variable(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const at = text.indexOf("=");
  if (at < 1) throw new InvalidArgumentError("Give NAME=value.");
  return { ...earlier, [text.slice(0, at)]: text.slice(at + 1) };
}

/** Collects a repeated or comma-separated option. */
export function someOf<Choice extends string>(choices: readonly Choice[]) {
  const parse = (text: string, earlier: Choice[] = []): Choice[] => {
    const chosen = text.split(",").map((word) => choices.find((choice) => choice === word.trim()));
    if (chosen.includes(undefined)) throw new InvalidArgumentError(`Choose from ${choices.join(", ")}.`);
    return [...earlier, ...(chosen as Choice[])];
  };
  // The shells' completions offer them.
  return Object.assign(parse, { choices });
}

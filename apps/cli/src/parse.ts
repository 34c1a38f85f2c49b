import { InvalidArgumentError } from "commander";

const MS: Record<string, number> = { ms: 1, s: 1_000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const NUMBER = String.raw`(\d+(?:\.\d+)?|\.\d+)`;

function durationOf(text: string): number | undefined {
  if (text === "0") return 0;
  const parts = [...text.matchAll(new RegExp(`${NUMBER} ?(ms|s|m|h|d) ?`, "gy"))];
  if (parts.length === 0 || parts.map(([part]) => part).join("") !== text) return undefined;
  return Math.ceil(parts.reduce((sum, [, count, unit]) => sum + Number(count) * (MS[unit ?? ""] ?? 0), 0) - 1e-6) || 0;
}

export function duration(text: string): number {
  const ms = durationOf(text);
  if (ms === undefined)
    throw new InvalidArgumentError("Give a duration with its unit, such as 500ms, 2.5s, 10m or 1h30m.");
  return ms;
}

export function size(text: string): number {
  const [, count, prefix = ""] = new RegExp(`^${NUMBER} ?(?:([kmg])(?:i?b)?|b)$`, "i").exec(text) ?? [];
  if (count === undefined) throw new InvalidArgumentError("Give a size with its unit, such as 512kB, 64MB or 2GB.");
  return Math.round(Number(count) * 1024 ** (prefix ? "kmg".indexOf(prefix.toLowerCase()) + 1 : 0));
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

export const grace = between(duration, "0s", "1d");

/** A duration ago, or an ISO 8601 time, which is local unless it names a zone. Gives epoch milliseconds. */
export function moment(text: string): number {
  const ago = durationOf(text);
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
  return (text: string, earlier: Choice[] = []): Choice[] => {
    const chosen = text.split(",").map((word) => choices.find((choice) => choice === word.trim()));
    if (chosen.includes(undefined)) throw new InvalidArgumentError(`Choose from ${choices.join(", ")}.`);
    return [...earlier, ...(chosen as Choice[])];
  };
}

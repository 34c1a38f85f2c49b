// The times that cron expressions and `at` name. Only this file uses the cron library.
import { Cron, type CronOptions, CronPattern } from "croner";
import { invalidOption } from "./policy.js";

/**
 * As in Vixie cron, an expression that names its times of day runs each once when the clocks change, and one with `*`
 * or a step in its time goes by the time that passes.
 */
const optionsIn = (timezone: string | undefined): CronOptions => ({
  timezone,
  mode: "5-or-6-parts",
  fixedTimeRule: "no-wildcard",
});

/** The library would take text with a colon for a date. */
function problemWithCron(expression: string, timezone: string | undefined): string | undefined {
  if (expression.includes(":")) return "it has a colon";
  const result = Cron.validate(expression, optionsIn(timezone));
  return result.valid ? undefined : result.message.replace(/^Cron\w*: /, "");
}

function isTimeZone(timeZone: string | undefined): timeZone is string {
  try {
    return timeZone !== undefined && Boolean(new Intl.DateTimeFormat("en", { timeZone }));
  } catch (error) {
    if (error instanceof RangeError) return false;
    throw error;
  }
}

/** The zone that was given, or else this process's. It is stored, because the daemon may have another. */
export function resolveTimeZone(given: string | undefined): string {
  const zone = given ?? new Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (isTimeZone(zone)) return zone;
  const problem = given ? `there is no time zone "${given}"` : "the local time zone has no name";
  throw invalidOption(`${problem}; give the option timezone a name such as "Europe/Berlin" or "UTC"`);
}

/** Makes the function that gives an expression's first time after a given one. It parses on first use. */
export function cronTimes(expression: string, timezone: string | undefined): (after: number) => number | null {
  let cron: Cron | false | undefined;
  return (after) => {
    // A stored expression was valid once. If it no longer is, it has no more times, and no listing fails for it.
    cron ??=
      isTimeZone(timezone) && !problemWithCron(expression, timezone) && new Cron(expression, optionsIn(timezone));
    return cron ? (cron.nextRun(new Date(after))?.getTime() ?? null) : null;
  };
}

export function firstCronTime(expression: string, timezone: string, now: number): number {
  const problem = problemWithCron(expression, timezone);
  if (problem) throw invalidOption(`"${expression}" is not a cron expression (${problem})`);
  const first = cronTimes(expression, timezone)(now);
  if (first === null) throw invalidOption(`the cron expression "${expression}" names no time that will ever come`);
  return first;
}

/** What a cron expression names, field by field. The days are null if it names none, and Sunday is 0. */
export interface CronFields {
  seconds: number[];
  minutes: number[];
  hours: number[];
  days: number[] | null;
  months: number[];
  weekdays: number[] | null;
  /** It names its times of day, and so runs each once when the clocks change. */
  namesTimes: boolean;
}

/** Undefined for a valid expression that lists cannot express, such as the last day of a month. */
export function cronFields(expression: string): CronFields | undefined {
  const pattern = new CronPattern(expression, undefined, optionsIn(undefined));
  const { lastDayOfMonth, lastWeekday, nearestWeekdays, useAndLogic, dayOfWeek } = pattern;
  // Each weekday has a mask of the weeks of the month in which it counts.
  const [everyWeek] = new CronPattern("* * * * 0").dayOfWeek;
  const countsWeeks = dayOfWeek.some((weeks) => weeks !== 0 && weeks !== everyWeek);
  if (lastDayOfMonth || lastWeekday || useAndLogic || nearestWeekdays.some(Boolean)) return undefined;
  if (countsWeeks && !pattern.starDOW) return undefined;
  const named = (marks: number[], first = 0) => marks.flatMap((mark, index) => (mark ? index + first : []));
  return {
    seconds: named(pattern.second),
    minutes: named(pattern.minute),
    hours: named(pattern.hour),
    days: pattern.starDOM ? null : named(pattern.day, 1),
    months: named(pattern.month, 1),
    weekdays: pattern.starDOW ? null : named(dayOfWeek),
    namesTimes: pattern.isFixedTime,
  };
}

function timeOfDate(text: string, timezone: string): number | undefined {
  // JavaScript would take 30 February for a day in March.
  const written = text.slice(0, "YYYY-MM-DDTHH:MM".length);
  const exists = new Date(`${written}Z`).toJSON()?.startsWith(written) && Cron.validate(text, { timezone }).valid;
  return exists ? new Cron(text, { timezone }).getOnce()?.getTime() : undefined;
}

/** The time that `at` names: the next "HH:MM[:SS]", or a date with a time and perhaps an offset. */
export function timeOfAt(text: string, timezone: string, now: number): number {
  const [, hour, minute, second = "0"] = /^(\d\d?):(\d\d)(?::(\d\d))?$/.exec(text) ?? [];
  const time = hour
    ? cronTimes(`${second} ${minute} ${hour} * * *`, timezone)(now)
    : timeOfDate(text.replace(" ", "T"), timezone);
  if (!time) throw invalidOption(`there is no such time as "${text}"`);
  if (time <= now) throw invalidOption(`the time "${text}" has passed`);
  return time;
}

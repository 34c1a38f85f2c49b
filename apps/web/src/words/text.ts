import { formatDuration } from "@lifesign/format";

/** The page's clock ticks in whole seconds, so there are no tenths. */
export const formatSpan = (ms: number) => formatDuration(ms, { tenths: false });

export function formatAge(ms: number): string {
  return ms < 1000 ? "just now" : `${formatSpan(ms)} ago`;
}

/** The local time of day, with the date unless it is today's. */
export function formatTime(time: number, now: number): string {
  const date = new Date(time);
  const clock = date.toTimeString().slice(0, 8);
  if (date.toDateString() === new Date(now).toDateString()) return clock;
  return `${date.toLocaleDateString("en", { month: "short", day: "numeric" })} ${clock}`;
}

export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

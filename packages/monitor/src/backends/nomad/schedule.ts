// Whether Nomad can keep a job's schedule itself, so that it holds while this machine is off.
import type { JobOptions } from "@lifesign/nomad";
import { cronFields } from "../../core/calendar.js";
import type { Policy } from "../../core/policy.js";

const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;
/** Clocks change on a quarter of an hour. */
const STEP_MS = 15 * MINUTE_MS;

/** The hours of the day that a change of the clocks in the coming year skips or repeats. */
function unsteadyHours(timeZone: string, now: number): Set<number> {
  const format = new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
  const offsetAt = (time: number) => {
    const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(format.format(time)) ?? [];
    return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * MINUTE_MS;
  };
  const hours = new Set<number>();
  for (let day = now - (now % DAY_MS); day < now + 366 * DAY_MS; day += DAY_MS) {
    const [before, after] = [offsetAt(day), offsetAt(day + DAY_MS)];
    if (before === after) continue;
    let change = day;
    while (offsetAt(change) === before) change += STEP_MS;
    for (let offset = Math.min(before, after); offset < Math.max(before, after); offset += STEP_MS)
      hours.add(new Date(change + offset).getUTCHours());
  }
  return hours;
}

/**
 * The job's schedule in Nomad's terms, or undefined if only the daemon can keep it. Nomad knows nothing of queues and
 * dependencies, and makes up for no skipped run. It would run a time of day twice in the night that repeats it.
 */
export function scheduleForNomad(policy: Policy, now: number): JobOptions["schedule"] {
  const { cron, timezone = "UTC", queue, after, catchUp } = policy;
  const fields = cron && !queue && !after && !catchUp && cronFields(cron);
  if (!fields) return undefined;
  const { seconds, minutes, hours, days, months, weekdays, namesTimes } = fields;
  if (namesTimes && [...unsteadyHours(timezone, now)].some((hour) => hours.includes(hour))) return undefined;
  // Plain lists mean the same in every dialect. The seventh field, the year, makes Nomad take the first for seconds.
  const lists = [seconds, minutes, hours, days, months, weekdays, null];
  return { cron: lists.map((list) => list?.join(",") ?? "*").join(" "), timezone };
}

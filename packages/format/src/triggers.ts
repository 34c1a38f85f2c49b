import { formatSeconds } from "./units.js";

/** The fields that say when a job runs next. */
export interface TriggerFields {
  nextRunAt: string | null;
  schedule: { cron: string | null; timezone: string; catchUp: boolean; dueAt: string } | null;
  watch: { patterns: string[]; ignore: string[]; awaitsChange: boolean; problem: string | null } | null;
}

/** What a job waits for, or what is wrong with its watch: "next in 3h05m", "awaits a change", "not watching". */
export function nextRunText({ nextRunAt, watch }: TriggerFields, now: number, formatWait = formatSeconds): string {
  if (watch?.problem) return "not watching";
  if (watch?.awaitsChange) return "awaits a change";
  if (nextRunAt === null) return "";
  const leftMs = Date.parse(nextRunAt) - now;
  return leftMs > 0 ? `next in ${formatWait(leftMs)}` : "due";
}

/** "30 2 * * * in Europe/Berlin, with catch-up". */
export function scheduleText({ schedule }: TriggerFields): string {
  if (!schedule) return "";
  const { cron, timezone, catchUp } = schedule;
  return `${cron ? `${cron} in ${timezone}` : "once"}${catchUp ? ", with catch-up" : ""}`;
}

/** "src/**, config.toml, but not *.test.ts". */
export function watchText({ watch }: TriggerFields): string {
  if (!watch) return "";
  return `${watch.patterns.join(", ")}${watch.ignore.length > 0 ? `, but not ${watch.ignore.join(", ")}` : ""}`;
}

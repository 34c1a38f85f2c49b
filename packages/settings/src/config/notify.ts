import { OUTCOMES } from "@lifesign/internal/outcomes";
import { channelSchema } from "@lifesign/notify/settings";
import * as z from "zod/mini";
import { count, duration } from "../schemas/values.js";

const CHOICES = ["ended", ...OUTCOMES, "waiting", "done"] as const;

/** What a person did themselves, and the end of an agent's every turn, are told only on request. */
const USUAL = ["succeeded", "failed", "killed", "timed-out", "not-started", "lost", "waiting"] as const;

const MAX_CHANNELS = 50;

const channel = channelSchema({
  on: z._default(
    z.array(z.enum(CHOICES, `must be one of ${CHOICES.join(", ")}`), 'must be a list, such as ["failed", "waiting"]'),
    () => [...USUAL],
  ),
  lines: z._default(count.check(z.lte(100, "can be at most 100")), 0),
  quote: z.optional(z.boolean("must be true or false")),
  minDuration: z._default(duration, 0),
  timeout: z._default(
    duration.check(z.refine((ms) => ms > 0 && ms <= 600_000, "must be above 0 and at most 10m")),
    10_000,
  ),
});

const isTable = (value: unknown): value is object =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);

/** A channel's name is also its type, unless it gives one. */
function withTypes(channels: unknown): unknown {
  if (!isTable(channels)) return channels;
  const typed = Object.entries(channels).map(([name, keys]) => [name, isTable(keys) ? { type: name, ...keys } : keys]);
  return Object.fromEntries(typed);
}

/** Channels by name. */
export const notifySchema = z.pipe(
  z.transform(withTypes),
  z
    .record(z.string(), channel, "must hold a table for each channel, such as [notify.desktop]")
    .check(z.refine((all) => Object.keys(all).length <= MAX_CHANNELS, `can have at most ${MAX_CHANNELS} channels`)),
);

export type ChannelConfig = z.infer<typeof channel>;

import * as z from "zod/mini";
import { notifySchema } from "./notify.js";
import { count, duration, flag, size, table } from "./values.js";

export const configSchema = table({
  notify: z.prefault(notifySchema, {}),
  agents: z.prefault(table({ keepPrompts: flag(true) }), {}),
  retention: z.prefault(
    table({ maxAge: z.optional(duration), maxCount: z.optional(count), maxSize: z.optional(size) }),
    {},
  ),
});

/** The settings in config.toml, with durations in milliseconds and sizes in bytes. */
export type Config = z.infer<typeof configSchema>;

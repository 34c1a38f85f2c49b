import * as z from "zod/mini";
import { count, duration, flag, size, table } from "../schemas/values.js";
import { notifySchema } from "./notify.js";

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

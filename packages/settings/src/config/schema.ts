import * as z from "zod/mini";
import { count, duration, flag, size, table } from "../schemas/values.js";
import { nomadSchema } from "./nomad.js";
import { notifySchema } from "./notify.js";
import { pricesSchema } from "./prices.js";

/** With Ctrl, the letters that are missing here are Backspace, Tab and Enter. */
const DETACH_KEY = /^ctrl-(?:[a-gkln-z\\\]^_]|space)$/i;
const DETACH_KEYS = 'must be ctrl- with \\, ], ^, _, space, or a letter other than h, i, j and m, such as "ctrl-]"';

export const configSchema = table({
  notify: z.prefault(notifySchema, {}),
  agents: z.prefault(table({ keepPrompts: flag(true), find: flag(true) }), {}),
  terminal: z.prefault(
    table({ detachKey: z._default(z.string(DETACH_KEYS).check(z.regex(DETACH_KEY, DETACH_KEYS)), "ctrl-\\") }),
    {},
  ),
  nomad: z.optional(nomadSchema),
  prices: z.optional(pricesSchema),
  retention: z.prefault(
    table({ maxAge: z.optional(duration), maxCount: z.optional(count), maxSize: z.optional(size) }),
    {},
  ),
});

/** The settings in config.toml, with durations in milliseconds and sizes in bytes. */
export type Config = z.infer<typeof configSchema>;

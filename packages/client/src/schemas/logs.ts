import * as z from "zod/mini";
import { time } from "./time.js";

const offset = z.int().check(z.minimum(0));
const stream = z.enum(["stdout", "stderr"]);

const logItemSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("line"),
    id: offset,
    stream,
    time,
    text: z.string(),
    partial: z.boolean(),
    clipped: z.boolean(),
    cursor: offset,
  }),
  z.object({ type: z.literal("gap"), bytes: offset, cursor: offset }),
  z.object({ type: z.literal("skipped"), from: offset, bytes: offset, cursor: offset }),
]);

export const logStreamQuerySchema = z.partial(
  z.strictObject({
    cursor: offset,
    tail: z.int().check(z.minimum(0), z.maximum(1_000_000)),
    grep: z.string().check(z.maxLength(1000)),
    stream,
    colour: z.boolean(),
  }),
);

export const logQuerySchema = z.extend(logStreamQuerySchema, {
  until: z.optional(offset),
  limit: z.optional(z.int().check(z.minimum(1), z.maximum(10_000))),
});

export const rawLogQuerySchema = z.strictObject({ stream: z.optional(stream) });

export const logBatchSchema = z.object({ items: z.array(logItemSchema) });

export const logPageSchema = z.extend(logBatchSchema, {
  cursor: offset,
  more: z.boolean(),
  incomplete: z.optional(z.string()),
});

/**
 * A partial `line` comes again under the same `id` as it changes. A `gap` is
 * output that was not kept. `skipped` is output that a live stream left out to keep up: fetch it with
 * `{ cursor: item.from, until: item.cursor }`.
 */
export type LogItem = z.infer<typeof logItemSchema>;
/** `grep` is a regular expression. `colour` keeps SGR sequences, which each line opens and resets for itself. */
export type LogStreamQuery = z.infer<typeof logStreamQuerySchema>;
/** A page holds 1,000 items unless `limit` says otherwise, and about 1 MB at most. */
export type LogQuery = z.infer<typeof logQuerySchema>;
/** While `more` is true, ask again with this `cursor` and without `tail`. `incomplete` says why a log from Nomad may lack output. */
export type LogPage = z.infer<typeof logPageSchema>;

import * as z from "zod/mini";
import { time } from "./time.js";

const offset = z.int().check(z.minimum(0));
const stream = z.enum(["stdout", "stderr"]);

const find = z.string().check(z.minLength(1), z.maxLength(1000));
const fingerprint = z.string().check(z.regex(/^\d{1,15}-[0-9a-f]{16}$/));

const lineSchema = z.object({
  type: z.literal("line"),
  id: offset,
  stream,
  time,
  text: z.string(),
  partial: z.boolean(),
  clipped: z.boolean(),
  excerpt: z.optional(z.string()),
  from: z.optional(z.enum(["user", "agent", "tool", "error"])),
  cursor: offset,
});
const gapSchema = z.object({ type: z.literal("gap"), bytes: offset, cursor: offset });

const logItemSchema = z.discriminatedUnion("type", [
  lineSchema,
  gapSchema,
  z.object({ type: z.literal("skipped"), from: offset, bytes: offset, cursor: offset }),
]);

export const logStreamQuerySchema = z.partial(
  z.strictObject({
    cursor: offset,
    tail: z.int().check(z.minimum(0), z.maximum(1_000_000)),
    grep: z.string().check(z.maxLength(1000)),
    find,
    stream,
    colour: z.boolean(),
    conversation: z.boolean(),
    fingerprint,
  }),
);

export const logQuerySchema = z.extend(logStreamQuerySchema, {
  until: z.optional(offset),
  before: z.optional(offset),
  limit: z.optional(z.int().check(z.minimum(1), z.maximum(10_000))),
});

export const rawLogQuerySchema = z.strictObject({ stream: z.optional(stream) });

export const logBatchSchema = z.object({ items: z.array(logItemSchema) });

export const logPageSchema = z.extend(logBatchSchema, {
  cursor: offset,
  more: z.boolean(),
  // A daemon of an earlier release sends neither of these two.
  start: z.optional(offset),
  end: z.optional(offset),
  fingerprint: z.optional(fingerprint),
  incomplete: z.optional(z.string()),
});

export const logSearchQuerySchema = z.strictObject({
  find,
  cursor: z.optional(offset),
  conversation: z.optional(z.boolean()),
});

export const logSearchSchema = z.object({
  count: offset,
  partialCount: offset,
  last: z.nullable(lineSchema),
  cursor: offset,
});

export const mergedLogQuerySchema = z.strictObject({
  project: z.string().check(z.minLength(1)),
  tail: z.optional(z.int().check(z.minimum(0), z.maximum(10_000))),
  find: z.optional(find),
  colour: z.optional(z.boolean()),
});

const source = { sessionId: z.string(), name: z.string() };

export const mergedBatchSchema = z.object({
  begins: z.boolean(),
  items: z.array(
    z.discriminatedUnion("type", [
      z.extend(lineSchema, source),
      z.extend(gapSchema, source),
      z.object({ type: z.literal("ended"), status: z.string(), ...source }),
      z.object({ type: z.literal("incomplete"), why: z.string() }),
    ]),
  ),
});

/**
 * A partial `line` comes again under the same `id` as it changes. A `gap` is
 * output that was not kept. `skipped` is output that a live stream left out to keep up: fetch it with
 * `{ cursor: item.from, until: item.cursor }`.
 */
export type LogItem = z.infer<typeof logItemSchema>;
/**
 * `grep` is a regular expression, and `find` literal text. `colour` keeps SGR sequences, which each line opens and
 * resets for itself. With a page's `fingerprint`, a tracked file that has been replaced is refused with `LOG_REPLACED`.
 */
export type LogStreamQuery = z.infer<typeof logStreamQuerySchema>;
/** A page holds 1,000 items unless `limit` says otherwise, and about 1 MB at most. With `before`, they are the last ones up to that offset. */
export type LogQuery = z.infer<typeof logQuerySchema>;
/**
 * While `more` is true, ask again with this `cursor` and without `tail`. While `start` is above 0, the earlier page is
 * `{ before: start }`. `end` is the log's size. `incomplete` says why a log from Nomad may lack output.
 */
export type LogPage = z.infer<typeof logPageSchema>;
/** `find` is literal text, in any case. */
export type LogSearchQuery = z.infer<typeof logSearchQuerySchema>;
/** `count` finished lines match, and `partialCount` that have no newline yet. Ask again from `cursor` for later ones. */
export type LogSearch = z.infer<typeof logSearchSchema>;
/** `tail` is how many lines of each job come first, 200 by default. */
export type MergedLogQuery = z.infer<typeof mergedLogQuerySchema>;
/** With `begins`, drop what came before: the stream has started again from the last lines of each job. */
export type MergedBatch = z.infer<typeof mergedBatchSchema>;

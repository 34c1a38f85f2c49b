import * as z from "zod/mini";
import { time } from "./time.js";

const cursor = z.int().check(z.minimum(0));

export const sessionEventSchema = z.object({
  cursor,
  at: time,
  type: z.string(),
  sessionId: z.string(),
  name: z.nullable(z.string()),
  data: z.record(z.string(), z.unknown()),
});

export const eventQuerySchema = z.strictObject({ after: z.optional(cursor) });

export const timelineQuerySchema = z.strictObject({
  limit: z.optional(z.int().check(z.minimum(1), z.maximum(10_000))),
});

export const timelineSchema = z.object({ events: z.array(sessionEventSchema), earlier: z.int() });

export const heartbeatSchema = z.object({ problems: z.array(z.string()) });

/**
 * One change, `at` the time when it was noticed. By `type`, `data` holds: `created` { state }, `state` { state },
 * `activity` { activity, since, reason }, `health` { health, reason }, `queue` { name, limit, paused }, `watch` { problem },
 * `ended` { outcome, exitCode, signal, endedAt, reason }, `renamed` { name }, `removed` nothing.
 */
export type SessionEvent = z.infer<typeof sessionEventSchema>;
/** A session's latest events, oldest first. `earlier` counts those that the limit left out. */
export type Timeline = z.infer<typeof timelineSchema>;

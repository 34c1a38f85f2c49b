import * as z from "zod/mini";
import { sessionSchema } from "./session.js";

export const queueSchema = z.object({
  name: z.string(),
  limit: z.int(),
  paused: z.boolean(),
  running: z.int(),
  queued: z.int(),
  succeeded: z.int(),
  failed: z.int(),
  stopped: z.int(),
});

export const queueListSchema = z.object({ queues: z.array(queueSchema) });

export const queueChangeSchema = z.strictObject({
  name: z.string(),
  limit: z.optional(z.int()),
  paused: z.optional(z.boolean()),
});

export const failureScopeSchema = z.partial(
  z.strictObject({ queue: z.string(), project: z.string(), owner: z.string() }),
);

export const restartReportSchema = z.object({
  restarted: z.array(sessionSchema),
  failed: z.array(z.object({ ref: z.string(), code: z.string(), message: z.string() })),
});

/** Each job counts once, by its latest attempt. `failed` is a queue's open failures. */
export type Queue = z.infer<typeof queueSchema>;
export type QueueChange = z.infer<typeof queueChangeSchema>;
export type QueueList = z.infer<typeof queueListSchema>;
export type FailureScope = z.infer<typeof failureScopeSchema>;
/** `restarted` has the new attempts, and `failed` the jobs that could not be restarted. */
export type RestartReport = z.infer<typeof restartReportSchema>;

import * as z from "zod/mini";
import { sessionSchema } from "./session.js";

const variables = z.optional(z.record(z.string(), z.string()));
const graceMs = z.optional(z.int().check(z.minimum(0)));

export const runRequestSchema = z.strictObject({
  command: z.array(z.string()).check(z.minLength(1)),
  cwd: z.string(),
  env: variables,
  name: z.optional(z.string()),
  project: z.optional(z.nullable(z.string())),
  owner: z.optional(z.nullable(z.string())),
  stopWithOwner: z.optional(z.boolean()),
  shell: z.optional(z.union([z.boolean(), z.literal("pipefail")])),
  timeoutMs: z.optional(z.int()),
  graceMs,
  maxLogBytes: z.optional(z.int()),
  keepChildren: z.optional(z.boolean()),
  ifNotRunning: z.optional(z.boolean()),
  ready: z.optional(
    z.partial(
      z.strictObject({ port: z.int(), http: z.string(), log: z.string(), cmd: z.string(), timeoutMs: z.int() }),
    ),
  ),
  restart: z.optional(
    z.strictObject({
      policy: z.enum(["on-failure", "always"]),
      max: z.optional(z.int()),
      delayMs: z.optional(z.int()),
    }),
  ),
  queue: z.optional(z.string()),
  after: z.optional(z.array(z.string())),
  maxMemoryBytes: z.optional(z.int()),
  tags: variables,
});

export const stopRequestSchema = z.strictObject({ graceMs, owner: z.optional(z.string()) });
export const restartRequestSchema = z.strictObject({ graceMs });
export const removeQuerySchema = z.strictObject({ force: z.optional(z.boolean()) });

export const stopReportSchema = z.object({
  verdict: z.enum(["stopped", "survived", "unknown"]),
  problem: z.nullable(z.string()),
  session: sessionSchema,
  warnings: z.array(z.string()),
});

/** `cwd` is absolute. `env` is the job's whole environment; without it, the job gets only PATH, HOME and the like. */
export type RunRequest = z.infer<typeof runRequestSchema>;
export type StopRequest = z.infer<typeof stopRequestSchema>;
export type RestartRequest = z.infer<typeof restartRequestSchema>;
/** Only the verdict `stopped` confirms that the tree is gone. For the others, `problem` says why in a sentence. */
export type StopReport = z.infer<typeof stopReportSchema>;

import * as z from "zod/mini";
import { jobOptionsShape } from "./job-options.js";
import { sessionSchema } from "./session.js";

const graceMs = z.optional(z.int().check(z.minimum(0)));
const textOrNone = z.optional(z.nullable(z.string()));

function runRequest() {
  const shape = jobOptionsShape({
    command: z.array(z.string()).check(z.minLength(1)),
    cwd: z.optional(z.string()),
    project: textOrNone,
    owner: textOrNone,
    graceMs,
  });
  return z.strictObject(shape);
}

// Marked pure, so that a page that starts no job carries no table of options.
export const runRequestSchema = /* @__PURE__ */ runRequest();

export const stopRequestSchema = z.strictObject({ graceMs, owner: z.optional(z.string()) });
export const restartRequestSchema = z.strictObject({ graceMs, ifLatest: z.optional(z.boolean()) });
export const renameRequestSchema = z.strictObject({ name: z.string() });
export const removeQuerySchema = z.strictObject({ force: z.optional(z.boolean()) });

export const stopReportSchema = z.object({
  verdict: z.enum(["stopped", "survived", "unknown"]),
  problem: z.nullable(z.string()),
  session: sessionSchema,
  warnings: z.array(z.string()),
});

/**
 * `cwd` is absolute, and required unless the job is `on` a cluster. `env` is the job's whole environment; without it, a
 * local job gets only PATH, HOME and the like.
 */
export type RunRequest = z.infer<typeof runRequestSchema>;
export type StopRequest = z.infer<typeof stopRequestSchema>;
/** `ifLatest` refuses an attempt that another has replaced, which makes the request safe to repeat. */
export type RestartRequest = z.infer<typeof restartRequestSchema>;
/** Only the verdict `stopped` confirms that the tree is gone. For the others, `problem` says why in a sentence. */
export type StopReport = z.infer<typeof stopReportSchema>;

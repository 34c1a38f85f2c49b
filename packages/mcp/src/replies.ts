// The pieces of the tools' output schemas. All are open, so that a field can be added without breaking a client.
import { OUTCOMES } from "@lifesign/internal/outcomes";
import * as z from "zod";

export const state = z.enum(["queued", "starting", "running", "paused", "stopping", "ended", "unknown"]);

/** What `brief` gives. */
export const session = z.looseObject({
  id: z.string(),
  name: z.string().optional(),
  kind: z.enum(["job", "agent", "tracked"]),
  state,
  health: z.string().optional(),
  outcome: z.enum(OUTCOMES).optional(),
  exitCode: z.number().optional(),
  signal: z.string().optional(),
  activity: z.string().optional(),
  reason: z.string(),
  command: z.string().optional(),
  cwd: z.string().optional(),
  own: z.boolean().describe("It is one of your jobs."),
  restartedAs: z.string().optional().describe("The id of the attempt that replaces it."),
});

/** What `readPage` gives. */
export const page = z.looseObject({
  text: z.string(),
  cursor: z.number().describe("Pass it to logs, with the same id, to read on."),
  more: z.boolean().optional().describe("More follows the cursor already."),
  omittedLines: z.number().optional(),
});

/** For a tool that starts a job. */
export const started = z.object({ session, note: z.string().optional(), output: page.optional() });

const error = z.object({ code: z.string(), message: z.string() });

/** Some clients check a failure against the output schema too, so a reply has either its own fields or an `error`. */
export function orFailure({ shape }: z.ZodObject): z.ZodObject {
  const required = Object.keys(shape).filter((name) => !z.safeParse(shape[name], undefined).success);
  return z
    .looseObject({ ...shape, error })
    .partial()
    .meta({ anyOf: [{ required }, { required: ["error"] }] });
}

import * as z from "zod/mini";
import { kindSchema, sessionSchema } from "./session.js";
import { tokenUsageSchema } from "./usage.js";

const viewSchema = z.enum(["all", "needed", "live", "ended", "trouble"]);

export const rowQuerySchema = z.partial(
  z.strictObject({
    view: viewSchema,
    search: z.string().check(z.maxLength(1000)),
    kind: kindSchema,
    project: z.string(),
    all: z.boolean(),
  }),
);

export const rowListSchema = z.object({
  rows: z.array(z.extend(sessionSchema, { attempts: z.array(sessionSchema) })),
  tallies: z.record(viewSchema, z.int()),
  capped: z.boolean(),
  warnings: z.array(z.string()),
});

const resources = z.object({ cpuPercent: z.number(), memoryBytes: z.number(), ports: z.nullable(z.array(z.int())) });

export const figureListSchema = z.object({
  figures: z.record(z.string(), z.extend(tokenUsageSchema, { resources: z.nullable(resources) })),
});

/** `search` wants each word in what the row shows. Without `all`, only live and recently ended sessions are listed. */
export type RowQuery = z.infer<typeof rowQuerySchema>;
/**
 * A row is a session with its job's earlier `attempts`, newest first. `tallies` counts the listed rows of each view.
 * `capped` says that older ended sessions match too.
 */
export type RowList = z.infer<typeof rowListSchema>;
/** By session id. A session that has neither a process to measure nor tokens is left out. */
export type FigureList = z.infer<typeof figureListSchema>;

import * as z from "zod/mini";

const text = z.nullable(z.string());
const counts = { input: z.number(), output: z.number(), cacheRead: z.number(), cacheWrite: z.number() };

/** The fields of a session that come from its agent's transcript. */
export const tokenUsageSchema = z.object({
  model: text,
  tokens: z.nullable(z.object({ ...counts, context: z.nullable(z.number()) })),
  cost: z.nullable(z.number()),
});

const moment = z.iso.datetime({ offset: true });

export const usageQuerySchema = z.partial(
  z.strictObject({
    by: z.array(z.enum(["day", "project", "agent", "model"])),
    since: moment,
    until: moment,
    project: z.string(),
    agent: z.string(),
  }),
);

const total = {
  tokens: z.object(counts),
  cost: z.nullable(z.number()),
  knownCost: z.number(),
  models: z.array(z.string()),
};

export const usageReportSchema = z.object({
  rows: z.array(z.object({ day: text, project: text, agent: text, model: text, ...total })),
  total: z.object(total),
  unpricedModels: z.array(z.string()),
  priceSources: z.array(z.object({ name: z.string(), version: z.string(), date: z.string() })),
  warnings: z.array(z.string()),
});

/** `since` and `until` are ISO 8601 times with a zone. Rows are by day, project and agent unless `by` says otherwise. */
export type UsageQuery = z.infer<typeof usageQuerySchema>;
/** A cost is an estimate in US dollars, and null if a model's price is not known. Days are those of the daemon's zone. */
export type UsageReport = z.infer<typeof usageReportSchema>;

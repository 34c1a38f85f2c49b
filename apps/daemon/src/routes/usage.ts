import { usageQuerySchema, usageReportSchema } from "@lifesign/client/schemas";
import { route } from "../http/route.js";

const epochMs = (time: string | undefined) => (time === undefined ? undefined : Date.parse(time));

export const usageRoutes = [
  route({
    id: "usage",
    method: "get",
    path: "/usage",
    summary: "The tokens that agents have used and an estimate of their cost, by day, project and agent",
    query: usageQuerySchema,
    answer: usageReportSchema,
    handle: ({ monitor, query }) =>
      monitor.usage({ ...query, since: epochMs(query.since), until: epochMs(query.until) }),
  }),
];

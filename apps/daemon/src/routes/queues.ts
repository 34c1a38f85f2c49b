import { failureScopeSchema, queueListSchema, restartReportSchema } from "@lifesign/client/schemas";
import { route } from "../http/route.js";

export const queueRoutes = [
  route({
    id: "queues",
    method: "get",
    path: "/queues",
    summary: "Each queue, with its settings and the counts of its jobs",
    answer: queueListSchema,
    handle: async ({ monitor }) => ({ queues: await monitor.queues() }),
  }),
  route({
    id: "restartFailures",
    method: "post",
    path: "/failures/restart",
    summary: "Restart each open failure once, of a queue, a project, an owner or all",
    body: failureScopeSchema,
    answer: restartReportSchema,
    handle: ({ monitor, body }) => monitor.restartFailures(body),
  }),
];

import {
  failureScopeSchema,
  queueChangeSchema,
  queueListSchema,
  queueSchema,
  restartReportSchema,
} from "@lifesign/client/schemas";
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
    id: "setQueue",
    method: "post",
    path: "/queues",
    summary: "Pause a queue, let it go on, or change its limit",
    body: queueChangeSchema,
    answer: queueSchema,
    handle: ({ monitor, body: { name, ...changes } }) => monitor.setQueue(name, changes),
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

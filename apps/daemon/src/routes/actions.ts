import { isAbsolute } from "node:path";
import {
  removeQuerySchema,
  renameRequestSchema,
  restartRequestSchema,
  runRequestSchema,
  sessionSchema,
  stopReportSchema,
  stopRequestSchema,
} from "@lifesign/client/schemas";
import { describeUnconfirmed } from "@lifesign/monitor";
import { basicEnvironment } from "../basic-environment.js";
import { ApiError } from "../http/api-error.js";
import { route } from "../http/route.js";

export const actionRoutes = [
  route({
    id: "run",
    method: "post",
    path: "/sessions",
    summary: "Start a job, and answer once it runs",
    access: "api",
    status: 201,
    body: runRequestSchema,
    answer: sessionSchema,
    handle({ monitor, body }) {
      // Neither the daemon's folder nor its variables mean anything on a cluster.
      if (body.on) return monitor.run({ ...body, owner: body.owner ?? null, project: body.project ?? null });
      if (!isAbsolute(body.cwd ?? "")) throw new ApiError("INVALID_REQUEST", "cwd must be an absolute path.");
      const env = body.env ?? basicEnvironment();
      return monitor.run({ ...body, env, owner: body.owner ?? null });
    },
  }),
  route({
    id: "stop",
    method: "post",
    path: "/sessions/{ref}/stop",
    summary: "Stop a session's whole tree; only the verdict `stopped` confirms it",
    body: stopRequestSchema,
    answer: stopReportSchema,
    async handle({ monitor, ref, body }) {
      const report = await monitor.stop(ref, body);
      const { verdict, session, warnings } = report;
      return {
        verdict,
        session,
        warnings,
        problem: report.verdict === "stopped" ? null : `${describeUnconfirmed(report)}.`,
      };
    },
  }),
  route({
    id: "restart",
    method: "post",
    path: "/sessions/{ref}/restart",
    summary: "Stop a job if it lives, and start it again as a new session",
    status: 201,
    body: restartRequestSchema,
    answer: sessionSchema,
    async handle({ monitor, restarts, ref, body }) {
      const { id } = await monitor.get(ref, { toChange: true });
      return restarts.once(id, () => monitor.restart(id, body));
    },
  }),
  route({
    id: "acknowledge",
    method: "post",
    path: "/sessions/{ref}/acknowledge",
    summary: "Close a job's open failure, or mark an agent's finished turn as seen",
    answer: sessionSchema,
    handle: ({ monitor, ref }) => monitor.acknowledge(ref),
  }),
  route({
    id: "rename",
    method: "post",
    path: "/sessions/{ref}/rename",
    summary: "Give an agent or a tracked session a name",
    body: renameRequestSchema,
    answer: sessionSchema,
    handle: ({ monitor, ref, body }) => monitor.rename(ref, body.name),
  }),
  route({
    id: "remove",
    method: "delete",
    path: "/sessions/{ref}",
    summary: "Forget a session and delete its log",
    query: removeQuerySchema,
    answer: sessionSchema,
    handle: ({ monitor, ref, query }) => monitor.remove(ref, query),
  }),
];

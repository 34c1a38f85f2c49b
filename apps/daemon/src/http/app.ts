import { Hono } from "hono";
import * as z from "zod/mini";
import { describeFailure } from "../daemon-log.js";
import { ReadThrottle } from "../logs/read-throttle.js";
import { RecentRestarts } from "../recent-restarts.js";
import { actionRoutes } from "../routes/actions.js";
import { daemonRoutes } from "../routes/daemon.js";
import { eventRoutes } from "../routes/events.js";
import { logRoutes } from "../routes/logs.js";
import { metricsRoute } from "../routes/metrics.js";
import { withOpenApi } from "../routes/openapi.js";
import { queueRoutes } from "../routes/queues.js";
import { rowRoutes } from "../routes/rows.js";
import { sessionRoutes } from "../routes/sessions.js";
import { terminalRoutes } from "../routes/terminal.js";
import { usageRoutes } from "../routes/usage.js";
import { ApiError, errorResponseOf } from "./api-error.js";
import { headers, localOnly, requireToken } from "./guards.js";
import { queryReader, readBody } from "./input.js";
import { servePage } from "./page.js";
import type { Services } from "./route.js";
import { Streams } from "./streams.js";

type Parts = Omit<Services, "restarts" | "streams" | "throttle"> & { pageFolder: string; stopping: AbortSignal };

/** An action must not go ahead without a condition, such as `owner`, that was put in the query by mistake. */
const NO_QUERY = z.strictObject({});

export function createApp({ pageFolder, stopping, ...parts }: Parts): Hono {
  const services: Services = {
    ...parts,
    restarts: new RecentRestarts(),
    streams: new Streams(parts, stopping),
    throttle: new ReadThrottle(),
  };
  const app = new Hono().use(headers, localOnly);

  for (const route of withOpenApi([
    ...daemonRoutes,
    ...sessionRoutes,
    ...rowRoutes,
    ...actionRoutes,
    ...queueRoutes,
    ...logRoutes,
    ...terminalRoutes,
    ...eventRoutes,
    ...usageRoutes,
    metricsRoute,
  ])) {
    const readQuery = queryReader(route.query ?? (route.method === "get" ? undefined : NO_QUERY));
    const path = `/v1${route.path.replace("{ref}", ":ref")}`;
    app.on(route.method, path, requireToken(services.credentials, route.access), async (http) => {
      http.header("Cache-Control", "no-store");
      const body = route.body && (await readBody(route.body, http.req, route.access));
      const answer = await route.handle({
        ...services,
        http,
        body,
        ref: http.req.param("ref") ?? "",
        query: readQuery(http.req),
      });
      return answer instanceof Response ? answer : http.json(answer, route.status);
    });
  }

  const notFound = (): never => {
    throw new ApiError("NOT_FOUND", "There is no such route. /v1/openapi.json lists them.");
  };
  app.all("/v1/*", requireToken(services.credentials, undefined), notFound);
  app.get("*", ...servePage(pageFolder));
  app.all("*", notFound);

  return app.onError((error, http) => {
    const response = errorResponseOf(error);
    if (!response) services.writeLog(`A request failed. ${describeFailure(error)}`);
    const { status, ...body } = response ?? {
      status: 500,
      code: "INTERNAL",
      message: "The daemon failed. Its log has the cause.",
    };
    if (status === 401) http.header("WWW-Authenticate", "Bearer");
    // The rest of the body is never read, so the connection cannot serve another request.
    if (status === 413) http.header("Connection", "close");
    return http.json({ error: body }, status);
  });
}

import { eventQuerySchema } from "@lifesign/client/schemas";
import { ApiError } from "../http/api-error.js";
import { route } from "../http/route.js";

export const eventRoutes = [
  route({
    id: "events",
    method: "get",
    path: "/events",
    summary: "Each change as a `change` event, from now, `after` or Last-Event-ID",
    query: eventQuerySchema,
    answer: "text/event-stream",
    handle({ watch, streams, query, http }) {
      const lastId = http.req.header("Last-Event-ID");
      if (lastId && !/^\d{1,15}$/.test(lastId))
        throw new ApiError("INVALID_REQUEST", "Last-Event-ID is not an id from this stream.");
      const after = lastId ? Number(lastId) : (query.after ?? watch.cursor);
      return streams.serve(http, String(after), async function* (signal) {
        for await (const batch of watch.events({ after, signal })) {
          for (const event of batch) yield { event: "change", id: String(event.cursor), data: event };
        }
      });
    },
  }),
];

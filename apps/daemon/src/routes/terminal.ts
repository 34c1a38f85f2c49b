import { inputRequestSchema, screenSchema, sessionIdSchema, terminalSizeSchema } from "@lifesign/client/schemas";
import { route } from "../http/route.js";

export const terminalRoutes = [
  route({
    id: "screen",
    method: "get",
    path: "/sessions/{ref}/screen",
    summary: "What the session's terminal shows, as text",
    answer: screenSchema,
    handle: ({ monitor, ref }) => monitor.screen(ref),
  }),
  route({
    id: "followScreen",
    method: "get",
    path: "/sessions/{ref}/screen/stream",
    summary:
      "A terminal as `paint` and `output` events for an emulator, then `end`; each connection begins with a paint",
    answer: "text/event-stream",
    async handle({ monitor, streams, ref, http }) {
      // The event id names the session, because by the time of a reconnection a name may stand for a newer one.
      const { id } = await monitor.get(http.req.header("Last-Event-ID") ?? ref);
      const follow = await monitor.followScreen(id);
      return streams.serve(http, id, async function* (signal) {
        for await (const { type, bytes, ...rest } of follow({ signal }))
          yield { event: type, data: { ...rest, base64: Buffer.from(bytes).toString("base64") } };
        if (!signal.aborted) yield { event: "end", data: {} };
      });
    },
  }),
  route({
    id: "send",
    method: "post",
    path: "/sessions/{ref}/input",
    summary: "Type into a session, and answer once its input has taken all",
    access: "input",
    body: inputRequestSchema,
    answer: sessionIdSchema,
    handle: ({ monitor, ref, body: { ifAsking, unlessAsking, ...input } }) =>
      monitor.send(ref, input, { ifAsking, unlessAsking }),
  }),
  route({
    id: "resize",
    method: "post",
    path: "/sessions/{ref}/resize",
    summary: "Give a job's terminal another size",
    access: "input",
    body: terminalSizeSchema,
    answer: sessionIdSchema,
    handle: ({ monitor, ref, body }) => monitor.resize(ref, body),
  }),
];

import {
  logPageSchema,
  logQuerySchema,
  logSearchQuerySchema,
  logSearchSchema,
  logStreamQuerySchema,
  mergedLogQuerySchema,
  rawLogQuerySchema,
} from "@lifesign/client/schemas";
import { ApiError } from "../http/api-error.js";
import { route } from "../http/route.js";
import { openDownload } from "../logs/download.js";
import { checkFollow, followLog } from "../logs/follow.js";
import { followMergedLog } from "../logs/merged.js";
import { readPage } from "../logs/page.js";
import { searchLog } from "../logs/search.js";

const PAGE_BYTES = 1024 * 1024;

export const logRoutes = [
  route({
    id: "log",
    method: "get",
    path: "/sessions/{ref}/log",
    summary: "A page of a job's output, as lines",
    query: logQuerySchema,
    answer: logPageSchema,
    async handle({ monitor, ref, query, http }) {
      let incomplete: string | undefined;
      const log = await monitor.log(ref, {
        conversation: query.conversation,
        onIncomplete: (why) => (incomplete = why),
      });
      return { ...(await readPage(log, query, PAGE_BYTES, http.req.raw.signal)), incomplete };
    },
  }),
  route({
    id: "searchLog",
    method: "get",
    path: "/sessions/{ref}/log/search",
    summary: "How many lines of a whole log contain a text, and the last of them",
    query: logSearchQuerySchema,
    answer: logSearchSchema,
    handle: async ({ monitor, ref, query, http }) =>
      searchLog(await monitor.log(ref, { conversation: query.conversation }), query, http.req.raw.signal),
  }),
  route({
    id: "downloadLog",
    method: "get",
    path: "/sessions/{ref}/log/raw",
    summary: "The exact bytes that were kept; Lifesign-Dropped-Bytes counts the others",
    query: rawLogQuerySchema,
    answer: "application/octet-stream",
    async handle({ monitor, ref, query, http }) {
      const { id, droppedBytes: known } = await monitor.show(ref);
      let incomplete: string | undefined;
      const log = await monitor.log(id, { onIncomplete: (why) => (incomplete = why) });
      const { body, droppedBytes } = await openDownload(log, query.stream);
      // Where the session's own count is not known, as for a tracked file, a 0 would claim too much.
      const counted = droppedBytes !== undefined && (known !== null || droppedBytes > 0);
      return http.body(body, 200, {
        "Content-Type": "application/octet-stream",
        "Content-Disposition": `attachment; filename="${encodeURIComponent(id)}.log"`,
        ...(incomplete && { "Lifesign-Incomplete": "true" }),
        ...(counted && { "Lifesign-Dropped-Bytes": String(droppedBytes) }),
      });
    },
  }),
  route({
    id: "followLog",
    method: "get",
    path: "/sessions/{ref}/log/stream",
    summary: "A job's output as `lines` events, then `end`; resumes from Last-Event-ID",
    query: logStreamQuerySchema,
    answer: "text/event-stream",
    async handle({ monitor, streams, throttle, ref, query: given, http }) {
      // The id names the session, because by the time of a reconnection a name may stand for a newer one.
      const lastId = http.req.header("Last-Event-ID");
      const [, resumedId, offset, fingerprint] = /^(.+):(\d{1,15})(?:@(\d{1,15}-\w+))?$/.exec(lastId ?? "") ?? [];
      if (lastId && !resumedId) throw new ApiError("INVALID_REQUEST", "Last-Event-ID is not an id from this stream.");
      const query = resumedId ? { ...given, cursor: Number(offset), tail: undefined, fingerprint } : given;
      const { id } = await monitor.show(resumedId ?? ref);
      let incomplete: string | undefined;
      const log = await monitor.log(id, {
        conversation: query.conversation,
        onIncomplete: (why) => (incomplete = why),
      });
      await checkFollow(log, query, throttle, http.req.raw.signal);
      incomplete = undefined;
      return streams.serve(http, undefined, async function* (signal) {
        for await (const { items, cursor, fingerprint } of followLog(log, query, throttle, signal)) {
          const position = `${id}:${cursor}${fingerprint ? `@${fingerprint}` : ""}`;
          yield { event: items.length > 0 ? "lines" : "position", id: position, data: { items } };
        }
        if (!signal.aborted) yield { event: "end", data: { incomplete } };
      });
    },
  }),
  route({
    id: "followMergedLog",
    method: "get",
    path: "/log/stream",
    summary: "The output of a project's jobs as `lines` events, across restarts; each connection begins anew",
    query: mergedLogQuerySchema,
    answer: "text/event-stream",
    handle: ({ monitor, streams, query, http }) =>
      streams.serve(http, undefined, async function* (signal) {
        for await (const data of followMergedLog(monitor, query, signal)) yield { event: "lines", data };
      }),
  }),
];

import type { Session as Documented } from "@lifesign/client";
import {
  resourceHistorySchema,
  sessionDetailSchema,
  sessionPageSchema,
  sessionQuerySchema,
  sessionSchema,
  timelineQuerySchema,
  timelineSchema,
} from "@lifesign/client/schemas";
import { matchesRow } from "@lifesign/format";
import type { Session } from "@lifesign/monitor";
import { latestAttempt } from "../attempts.js";
import { route } from "../http/route.js";

type Fits<Narrow extends Wide, Wide> = Narrow;
/** Fails to compile when a field is added to, or changed in, the monitor's session or the API's alone. */
export type SessionsAgree = [Fits<Session, Documented>, Fits<Documented, Session>];

/** Each word is in the session's row, or in one of the fields that a row leaves out or shortens. */
function matches(session: Session, search: string): boolean {
  const { id, command, cwd, conversationId, title } = session;
  const fields = [id, command?.join(" "), cwd, conversationId, title].join("\n").toLowerCase();
  const words = search.toLowerCase().split(/\s+/);
  return words.every((word) => fields.includes(word) || matchesRow(session, { search: word }));
}

export const sessionRoutes = [
  route({
    id: "list",
    method: "get",
    path: "/sessions",
    summary: "Live and recently ended sessions, those that need a person first",
    query: sessionQuerySchema,
    answer: sessionPageSchema,
    async handle({ monitor, query: { state, activity, search, tokens, limit = 200, offset = 0, ...filter } }) {
      const where = search ? (session: Session) => matches(session, search) : undefined;
      const { sessions: found, warnings } = await monitor.list({
        ...filter,
        states: state,
        activities: activity,
        where,
      });
      const next = offset + limit;
      const page = found.slice(offset, next);
      return {
        sessions: tokens ? await monitor.withTokenUsage(page) : page,
        total: found.length,
        nextOffset: next < found.length ? next : null,
        warnings,
      };
    },
  }),
  route({
    id: "show",
    method: "get",
    path: "/sessions/{ref}",
    summary: "One session, with the evidence for its verdict",
    answer: sessionDetailSchema,
    handle: ({ monitor, ref }) => monitor.show(ref),
  }),
  route({
    id: "latestAttempt",
    method: "get",
    path: "/sessions/{ref}/latest-attempt",
    summary: "The latest attempt of a session's job",
    answer: sessionSchema,
    handle: async ({ monitor, ref }) => latestAttempt(monitor, await monitor.get(ref)),
  }),
  route({
    id: "resources",
    method: "get",
    path: "/sessions/{ref}/resources",
    summary: "The CPU use, memory and ports of a session's whole tree, with up to an hour of history",
    answer: resourceHistorySchema,
    handle: async ({ monitor, resources, ref }) => resources.of((await monitor.get(ref)).id),
  }),
  route({
    id: "timeline",
    method: "get",
    path: "/sessions/{ref}/timeline",
    summary: "A session's latest events, oldest first",
    query: timelineQuerySchema,
    answer: timelineSchema,
    async handle({ monitor, ref, query: { limit = 1_000 } }) {
      const events = monitor.events({ sessionId: (await monitor.get(ref)).id });
      return { events: events.slice(-limit), earlier: Math.max(0, events.length - limit) };
    },
  }),
];

import { validIdentitySchema } from "@lifesign/internal/identity";
import type { Identity } from "@lifesign/probe";
import { type AgentEvent, type AgentHistory, EVENT_TYPES, mergeEvent, withoutFuture } from "@lifesign/reconcile";
import type { Json } from "@lifesign/store";
import * as z from "zod/mini";

const text = z.nullable(z.string());
const time = z.nullable(z.number());

/** A time that a `Date` can hold. */
export const epochMsSchema = z.number().check(z.gte(-8.64e15), z.lte(8.64e15));

const question = z.optional(z.object({ kind: z.enum(["command", "edit", "tool", "question"]), text: z.string() }));
const request = z.optional(z.object({ at: z.number(), question }));

export const eventSchema: z.ZodMiniType<AgentEvent> = z.object({
  type: z.enum(EVENT_TYPES),
  at: epochMsSchema,
  turnId: z.optional(z.string()),
  childId: z.optional(z.string()),
  reminder: z.optional(z.boolean()),
  prompt: z.optional(text),
  detail: z.optional(z.string()),
  outstanding: z.optional(z.number()),
  question,
  message: z.optional(z.string()),
});

const historySchema: z.ZodMiniType<AgentHistory> = z.object({
  recent: z.array(eventSchema),
  settled: z.object({
    reported: z.nullable(z.enum(["working", "waiting", "done", "idle"])),
    cause: z.nullable(z.enum(EVENT_TYPES)),
    since: time,
    lastEventAt: time,
    seenAt: time,
    closedAt: time,
    detail: text,
    prompt: text,
    turn: z.nullable(z.object({ id: z.string(), endedAt: time })),
    earlierTurns: z.array(z.string()),
    children: z.array(
      z.object({ id: z.string(), state: z.enum(["working", "waiting", "ended"]), since: z.number(), request }),
    ),
    outstanding: z.number(),
    request,
    lastMessage: z.optional(z.object({ text: z.string(), at: z.number() })),
  }),
});

/** The agent or tool that a report is about. The conversation's id is the session's alias. */
export const reporterSchema = z.object({
  kind: text,
  process: z.nullable(validIdentitySchema),
  /** Its process hosts several conversations at once. */
  manyConversations: z.boolean(),
  /** Its process is a server that other terminals share. */
  detached: z.boolean(),
  /** Where the agent keeps its conversations. */
  home: text,
  transcriptPath: text,
  cwd: text,
  pane: z.unknown(),
  /** In a shared server: the process that shows the conversation in a terminal. The pane is that process's. */
  client: z.optional(validIdentitySchema),
  /** It was found running, and has not reported anything itself. */
  withoutHooks: z.optional(z.boolean()),
});

/** The agent that a session is bound to, and what it has reported. */
export const bindingSchema = z.extend(reporterSchema, { history: historySchema });

export type Binding = z.infer<typeof bindingSchema>;

export function bindingDetail(binding: Binding): { agent: Json } {
  return { agent: binding as unknown as Json };
}

export function withEvent(history: AgentHistory | undefined, event: AgentEvent): AgentHistory {
  return mergeEvent(history && withoutFuture(history, Date.now()), event);
}

export function sameProcess(a: Identity | null | undefined, b: Identity | null | undefined): boolean {
  if (!a || !b) return false;
  return a.pid === b.pid && a.start === b.start && a.boot === b.boot && a.pidNamespace === b.pidNamespace;
}

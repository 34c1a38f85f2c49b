import { identitySchema } from "@lifesign/internal/identity";
import type { Identity } from "@lifesign/probe";
import { type AgentEvent, type AgentHistory, EVENT_TYPES } from "@lifesign/reconcile";
import * as z from "zod/mini";

const text = z.nullable(z.string());
const time = z.nullable(z.number());

export const eventSchema: z.ZodMiniType<AgentEvent> = z.object({
  type: z.enum(EVENT_TYPES),
  at: z.number(),
  turnId: z.optional(z.string()),
  childId: z.optional(z.string()),
  reminder: z.optional(z.boolean()),
  prompt: z.optional(text),
  detail: z.optional(z.string()),
  outstanding: z.optional(z.number()),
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
    children: z.array(z.object({ id: z.string(), state: z.enum(["working", "waiting", "ended"]), since: z.number() })),
    outstanding: z.number(),
  }),
});

/** The agent or tool that a report is about. The conversation's id is the session's alias. */
export const reporterSchema = z.object({
  kind: text,
  process: z.nullable(identitySchema),
  /** Its process hosts several conversations at once. */
  manyConversations: z.boolean(),
  /** Its process is a server that other terminals share. */
  detached: z.boolean(),
  /** Where the agent keeps its conversations. */
  home: text,
  transcriptPath: text,
  cwd: text,
  pane: z.unknown(),
});

export type Reporter = z.infer<typeof reporterSchema>;

/** The agent that a session is bound to, and what it has reported. */
export const bindingSchema = z.extend(reporterSchema, { history: historySchema });

export type Binding = z.infer<typeof bindingSchema>;

export function sameProcess(a: Identity | null | undefined, b: Identity | null | undefined): boolean {
  if (!a || !b) return false;
  return a.pid === b.pid && a.start === b.start && a.boot === b.boot && a.pidNamespace === b.pidNamespace;
}

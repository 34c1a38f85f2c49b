import type { Agent } from "@lifesign/agents";
import { pidSchema, validIdentitySchema } from "@lifesign/internal/identity";
import type { Identity, Probe, ProcessEntry } from "@lifesign/probe";
import { type AgentEvent, mergeEvent } from "@lifesign/reconcile";
import { locatePane } from "@lifesign/sources/panes";
import * as z from "zod/mini";
import { epochMsSchema, eventSchema, reporterSchema } from "../../core/agent-binding.js";
import type { ReportingProcess } from "./reporter.js";

/** One event with all that is needed to find its session, so that it can wait in the spool after its process has gone. */
export const reportSchema = z.object({
  conversationId: z.nullable(z.string()),
  event: eventSchema,
  reporter: reporterSchema,
  command: z.nullable(z.array(z.string())),
  name: z.nullable(z.string()),
  /** For an agent that was found running: when its process started. */
  startedAt: z.optional(epochMsSchema),
  /** The job named in the environment, and the processes from the reporter upwards, which can prove that it is in it. */
  job: z.nullable(z.object({ id: z.string(), lineage: z.array(validIdentitySchema) })),
  /** The agent's children when the event was recorded. They share its host, boot and PID namespace. */
  children: z.optional(z.array(z.object({ pid: pidSchema, start: z.string() }))),
});

export type AgentReport = z.infer<typeof reportSchema>;

/** Where an event came from. */
export interface ReportOrigin {
  agent: Agent | undefined;
  found: ReportingProcess | undefined;
  ancestors: Pick<ProcessEntry, "identity">[];
  env: Record<string, string | undefined>;
  keepPrompts: boolean;
  /** In a shared server: the process that shows the conversation in a terminal. */
  client?: Identity;
  conversationId?: string;
  transcriptPath?: string;
  cwd?: string;
  name?: string;
}

const MAX_COMMAND_CHARACTERS = 16_384;

function withoutText({ question: _, message: __, ...event }: AgentEvent): AgentEvent {
  // A failure's detail can be the provider's error, which may quote the conversation.
  if (event.type === "failed") event.detail = undefined;
  return event.prompt === undefined ? event : { ...event, prompt: null };
}

/** The event with its texts cut to the length that is kept. */
export const storableEvent = (event: AgentEvent) => mergeEvent(undefined, event).recent[0] as AgentEvent;

function paneOf(probe: Probe, { found, client, env }: ReportOrigin) {
  if (client) return locatePane(probe, probe.environment(client) ?? {}, client.pid);
  return found && !found.detached ? locatePane(probe, env, found.identity.pid) : undefined;
}

export function makeReport(probe: Probe, given: AgentEvent, origin: ReportOrigin): AgentReport {
  const { agent, found, ancestors, env, keepPrompts } = origin;
  // A shared server has the environment of whichever terminal happened to start it.
  const own = found && !found.detached ? found : undefined;
  const above = ancestors.map(({ identity }) => identity);
  const lineage = own ? above.slice(above.findIndex(({ pid }) => pid === own.identity.pid)) : [];
  const command = found?.command ?? null;
  // A prompt can be an argument too.
  const wholeCommand = keepPrompts && (command?.join("").length ?? 0) <= MAX_COMMAND_CHARACTERS;
  const event = keepPrompts ? given : withoutText(given);
  return {
    conversationId: origin.conversationId ?? null,
    event: storableEvent(event),
    reporter: {
      kind: agent?.kind ?? null,
      process: found?.identity ?? null,
      manyConversations: found?.manyConversations ?? false,
      detached: found?.detached ?? false,
      home: agent?.home(env) ?? null,
      transcriptPath: origin.transcriptPath || null,
      cwd: origin.cwd || found?.cwd || null,
      pane: paneOf(probe, origin) ?? null,
      client: origin.client,
    },
    command: wholeCommand ? command : (command?.slice(0, 1) ?? null),
    name: origin.name ?? null,
    job: env.LIFESIGN_JOB && own && lineage[0]?.pid === own.identity.pid ? { id: env.LIFESIGN_JOB, lineage } : null,
  };
}

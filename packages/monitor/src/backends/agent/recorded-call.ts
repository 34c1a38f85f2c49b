// The native hook recorder copies a few fields of a tool call's payload into the spool. Here they get their meaning.
import { AgentError, agentNamed } from "@lifesign/agents";
import * as z from "zod/mini";
import { epochMsSchema } from "../../core/agent-binding.js";
import { type AgentReport, reportSchema, storableEvent } from "./report.js";

const callSchema = z.object({
  at: epochMsSchema,
  agent: z.string(),
  /** From the hook's command line. Empty if that names none. */
  event: z.string(),
  /** Copied from the turn file. */
  origin: z.pick(reportSchema, { reporter: true, command: true, job: true }),
  payload: z.unknown(),
  children: reportSchema.shape.children,
});

export type CallOrigin = z.infer<typeof callSchema>["origin"];

/** The report that the full hook would have made of this call. Undefined if the record is of no use. */
export function reportOfCall(data: unknown): AgentReport | undefined {
  const call = callSchema.safeParse(data).data;
  try {
    const parsed = call && agentNamed(call.agent)?.parseHook(call.payload, { env: {}, event: call.event || undefined });
    if (!parsed) return undefined;
    const { conversationId = null, transcriptPath = null, cwd = null, pid: _, at = call.at, ...event } = parsed;
    const { reporter, command, job } = call.origin;
    return {
      conversationId,
      event: storableEvent({ ...event, at: Math.min(at, Date.now()) }),
      reporter: { ...reporter, transcriptPath, cwd },
      command,
      name: null,
      job,
      children: call.children,
    };
  } catch (error) {
    if (error instanceof AgentError) return undefined;
    throw error;
  }
}

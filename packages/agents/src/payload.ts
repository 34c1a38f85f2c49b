import { isAbsolute } from "node:path";
import { lenient } from "@lifesign/internal/lenient";
import * as z from "zod/mini";
import { ID } from "./conversation-id.js";
import { agentError } from "./errors.js";
import { questionOf } from "./question.js";
import type { AgentEvent, ToolCallHooks } from "./types.js";

/** The fields that an adapter derives from one hook event. Undefined for an event that it ignores. */
export type EventFields = Omit<AgentEvent, "conversationId"> | undefined;

export const id = z.string().check(z.regex(ID));

export const text = lenient(z.string().check(z.minLength(1)));
export const path = lenient(z.string().check(z.refine((value) => isAbsolute(value) && !value.includes("\0"))));

/** The fields that Claude Code introduced, and that Codex and Gemini CLI took over. */
export const commonFields = {
  session_id: id,
  hook_event_name: z.string(),
  cwd: path,
  transcript_path: path,
  source: text,
  prompt: text,
  tool_name: text,
  tool_input: z.optional(z.unknown()),
  last_assistant_message: text,
  notification_type: text,
  reason: text,
};

/** The tool calls of an agent whose payloads have the common fields, and these `own` ones. */
export const commonToolCalls = (events: string[], own: string[], askingTools: string[] = []): ToolCallHooks => ({
  fields: ["session_id", "hook_event_name", "cwd", "transcript_path", "tool_name", ...own],
  eventField: "hook_event_name",
  events,
  asking: { field: "tool_name", tools: askingTools },
});

/** The event of a call that needs the user's answer or permission. */
export const asksFor = ({ tool_name, tool_input }: { tool_name?: string; tool_input?: unknown }): EventFields => ({
  type: "waiting",
  detail: tool_name,
  question: questionOf(tool_name, tool_input),
});

export function readPayload<T extends z.ZodMiniType>(title: string, schema: T, payload: unknown): z.output<T> {
  const result = z.safeParse(schema, payload);
  if (result.success) return result.data;
  const field = result.error.issues[0]?.path.join(".");
  const fault = field ? `has no usable "${field}"` : "is not a JSON object";
  throw agentError("INVALID_PAYLOAD", `the hook payload ${fault}`, `Check that it is ${title} that runs this hook.`);
}

/** Merges a payload's common fields with those of its event, and drops the undefined ones. */
export function eventOf(common: Omit<AgentEvent, "type">, eventFields: EventFields): AgentEvent | undefined {
  if (!eventFields) return undefined;
  const event: AgentEvent = { ...common, ...eventFields, detail: eventFields.detail?.slice(0, 200) };
  if (event.childId) event.prompt = event.message = undefined;
  for (const key of Object.keys(event) as (keyof AgentEvent)[]) if (event[key] === undefined) delete event[key];
  return event;
}

/** A time given in ISO 8601 or in epoch milliseconds. */
export function epochMs(value: unknown): number | undefined {
  const time = typeof value === "string" ? Date.parse(value) : value;
  return typeof time === "number" && time > 0 && time < 8.64e15 ? Math.floor(time) : undefined;
}

export function asPid(value: unknown): number | undefined {
  const pid = Number(value);
  return Number.isInteger(pid) && pid > 0 && pid < 2 ** 31 ? pid : undefined;
}

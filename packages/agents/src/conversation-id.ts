import { agentError } from "./errors.js";

/** Ids end up in argv and in paths, so none may look like an option or lead out of a folder. */
export const ID = /^[A-Za-z0-9][\w.-]{0,127}$/;

export const asId = (value: unknown): string | undefined =>
  typeof value === "string" && ID.test(value) ? value : undefined;

export function checkedId(id: string): string {
  if (asId(id)) return id;
  const rule = "Use the id that the agent gave: up to 128 letters, digits, dots, dashes and underscores.";
  throw agentError("INVALID_CONVERSATION_ID", `${JSON.stringify(id)} is not a conversation id`, rule);
}

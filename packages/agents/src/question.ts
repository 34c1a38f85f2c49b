import { fieldsOf } from "./json-lines.js";
import type { Question } from "./types.js";

const EDITS = /edit|write|replace|patch|create/i;
const PATCHED_FILE = /^\*\*\* (?:Add|Update|Delete) File: (.+)$/gm;

export const asText = (value: unknown) => (typeof value === "string" && value.trim() !== "" ? value : undefined);

/** The text of a message's content, which is a string or a list of parts. */
export function textOfContent(content: unknown): string | undefined {
  if (!Array.isArray(content)) return asText(content);
  const parts = content.map(fieldsOf).filter(({ thought }) => !thought);
  return asText(parts.flatMap(({ text }) => asText(text) ?? []).join("\n"));
}

function withChoices(asked: unknown): string[] {
  const { question, options, choices } = fieldsOf(asked);
  const listed = [options, choices].find(Array.isArray) ?? [];
  const labels = listed.flatMap((choice) => asText(choice) ?? asText(fieldsOf(choice).label) ?? []);
  return asText(question) ? [`${question}${labels.length > 0 ? ` (${labels.join(" / ")})` : ""}`] : [];
}

/** What a call of a tool asks for. The agents name their tools' inputs much alike, so this serves them all. */
export function questionOf(tool: string | undefined, input: unknown): Question | undefined {
  const fields = fieldsOf(input);
  const asked = (Array.isArray(fields.questions) ? fields.questions : [input]).flatMap(withChoices);
  if (asked.length > 0) return { kind: "question", text: asked.join(" ") };
  if (asText(fields.plan)) return { kind: "question", text: `Go ahead with this plan? ${fields.plan}` };

  const given = fields.command ?? fields.cmd;
  const command = asText(Array.isArray(given) ? given.join(" ") : given);
  const file = asText(fields.file_path ?? fields.filePath ?? fields.notebook_path ?? fields.path);
  // An MCP tool's input may have a field of any name, so it is always shown whole, with the tool's own name.
  const isBuiltIn = !tool?.startsWith("mcp_");
  if (isBuiltIn && EDITS.test(tool ?? "")) {
    const patched = [...(command ?? asText(input) ?? "").matchAll(PATCHED_FILE)].map(([, name]) => name);
    if (file || patched.length > 0) return { kind: "edit", text: file ?? patched.join(", ") };
  }
  if (isBuiltIn && command) return { kind: "command", text: command };
  if (!tool || input === undefined) return undefined;
  const whole = Object.keys(fields).length > 0 ? JSON.stringify(fields) : undefined;
  const subject = (isBuiltIn && (file ?? asText(fields.url ?? fields.query ?? fields.description))) || whole;
  return { kind: "tool", text: subject ? `${tool} ${subject}` : tool };
}

/** A call of a tool, as a line of a printed conversation. */
export function describeCall(tool: unknown, input: unknown): string {
  const name = asText(tool) ?? "tool";
  const { kind = "tool", text = name } = questionOf(name, input) ?? {};
  return kind === "tool" ? text : `${name}: ${text}`;
}

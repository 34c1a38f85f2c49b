import type { Monitor } from "@lifesign/monitor";
import type {
  CallToolResult,
  McpServer,
  ServerContext,
  StandardSchemaWithJSON,
  ToolAnnotations,
} from "@modelcontextprotocol/server";
import * as z from "zod";
import type { Owners, Ownership } from "./ownership.js";
import { orFailure } from "./replies.js";

/** What the tools share. */
export interface ToolContext {
  monitor: Monitor;
  ownership: Ownership;
  stopAny: boolean;
  cwd: string;
  env: Readonly<Record<string, string | undefined>>;
}

/** The same, before a call has said whose it is. */
export type ServerParts = Omit<ToolContext, "ownership"> & { owners: Owners };

/** A failure that the agent can act on. `facts` go into the reply beside it. */
export class ToolError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly facts: object = {},
  ) {
    super(message);
  }
}

/** Many clients give up on a call after a minute. */
export const PATIENCE_MS = 50_000;
const HEARTBEAT_MS = 10_000;

export const ref = z.string().min(1).max(256).describe("An id, a unique id prefix, or a name (its newest session).");

export const pattern = z
  .string()
  .max(1000)
  .transform((source, context) => {
    try {
      return new RegExp(source);
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      context.addIssue(error.message);
      return z.NEVER;
    }
  });

/** Both forms, since some clients show a model only the text. */
function reply(data: object, isError = false): CallToolResult {
  return { content: [{ type: "text", text: JSON.stringify(data) }], structuredContent: { ...data }, isError };
}

/** Progress lets a client that asked for it keep a long call open. */
function startHeartbeat({ mcpReq }: ServerContext): NodeJS.Timeout | undefined {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let progress = 0;
  const beat = () =>
    mcpReq.notify({ method: "notifications/progress", params: { progressToken, progress: ++progress } });
  const timer = setInterval(() => beat().catch(() => clearInterval(timer)), HEARTBEAT_MS);
  return timer;
}

/** A schema's own converter refuses the parts that come from zod/mini, as the job settings do. This one takes both. */
function convertible(schema: z.ZodObject): StandardSchemaWithJSON {
  const convert = ({ target }: { target: string }) => z.toJSONSchema(schema, { io: "input", target });
  return { "~standard": { ...schema["~standard"], jsonSchema: { input: convert, output: convert } } };
}

/** Defines a tool whose foreseen failures come back as results with a code. */
export function tool<Input extends z.ZodObject>(
  name: string,
  config: { description: string; inputSchema: Input; outputSchema: z.ZodObject; annotations: ToolAnnotations },
  call: (input: z.output<Input>, shared: ToolContext, signal: AbortSignal) => Promise<object>,
): (server: McpServer, parts: ServerParts) => void {
  return (server, { owners, ...parts }) => {
    const schemas = {
      inputSchema: convertible(config.inputSchema),
      outputSchema: convertible(orFailure(config.outputSchema)),
    };
    server.registerTool(name, { ...config, ...schemas }, async (input, context) => {
      const heartbeat = startHeartbeat(context);
      try {
        const shared = { ...parts, ownership: await owners.forCall(context.mcpReq._meta) };
        return reply(await call(input as z.output<Input>, shared, context.mcpReq.signal));
      } catch (error) {
        if (!(error instanceof Error && "code" in error)) throw error;
        const facts = error instanceof ToolError ? error.facts : {};
        return reply({ error: { code: error.code, message: error.message }, ...facts }, true);
      } finally {
        clearInterval(heartbeat);
      }
    });
  };
}

/** What a person and another agent said to each other is not this one's business. */
export function refuseConversation({ id, kind }: { id: string; kind: string }): void {
  if (kind === "agent")
    throw new ToolError("NOT_APPLICABLE", `Session ${id} is an agent, and its conversation is not shared.`);
}

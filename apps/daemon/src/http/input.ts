import { isUtf8 } from "node:buffer";
import type { HonoRequest } from "hono";
import { en } from "zod/locales";
import * as z from "zod/mini";
import { ApiError } from "./api-error.js";
import type { Route } from "./route.js";

const invalid = (message: string) => new ApiError("INVALID_REQUEST", message);

function accept<T>(schema: z.ZodMiniType<T>, value: unknown, what: string): T {
  const result = schema.safeParse(value, { error: en().localeError });
  if (result.success) return result.data;
  const faults = result.error.issues
    .slice(0, 5)
    .map(({ path, message }) => [path.join("."), message].filter(Boolean).join(": "));
  throw invalid(`The ${what} is not valid. ${faults.join("; ").slice(0, 1000)}.`);
}

/** The JSON Schema of each parameter. */
export function parametersOf(schema: z.ZodMiniType | undefined) {
  return (schema && z.toJSONSchema(schema, { io: "input" }).properties) ?? {};
}

function convert(texts: string[], type: unknown): unknown {
  const text = texts.at(-1) ?? "";
  if (type === "array") return texts.flatMap((list) => list.split(","));
  if (type === "integer" && /^-?\d+$/.test(text)) return Number(text);
  if (type === "boolean" && /^(true|false|1|0|)$/.test(text)) return text !== "false" && text !== "0";
  return text;
}

/** A query string holds only text, so each value is first converted to the type that the schema asks for. */
export function queryReader(schema: z.ZodMiniType | undefined): (request: HonoRequest) => unknown {
  const types = new Map(
    Object.entries(parametersOf(schema)).map(([name, kind]) => [name, typeof kind === "object" && kind.type]),
  );
  return (request) => {
    const values = Object.entries(request.queries()).map(([name, texts]) => [name, convert(texts, types.get(name))]);
    return schema && accept(schema, Object.fromEntries(values), "query");
  };
}

/** Hono's own limit copies a request that states no length, which Node's real Request class cannot do with this server's. */
async function readText(request: HonoRequest, access: Route["access"]): Promise<string> {
  // A command and its environment may have 4 MB. A caller without a token has only a code to send.
  const [most, words] = access === "anyone" ? [1024, "1 kB"] : [4 * 1024 * 1024, "4 MB"];
  const tooLarge = () => new ApiError("BODY_TOO_LARGE", `The body is larger than ${words}.`);
  if (Number(request.header("Content-Length")) > most) throw tooLarge();
  const chunks: Uint8Array[] = [];
  let size = 0;
  // Cancelling would break the connection before the refusal is sent.
  for await (const chunk of request.raw.body?.values({ preventCancel: true }) ?? []) {
    size += chunk.length;
    if (size > most) throw tooLarge();
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  // Decoding would replace the bad bytes, and a job would get other arguments than were sent.
  if (!isUtf8(bytes)) throw invalid("The body is not UTF-8.");
  return new TextDecoder().decode(bytes);
}

export async function readBody(schema: z.ZodMiniType, request: HonoRequest, access: Route["access"]): Promise<unknown> {
  try {
    return accept(schema, JSON.parse((await readText(request, access)) || "{}"), "body");
  } catch (error) {
    // Its message would quote the body, which may hold an environment.
    throw error instanceof SyntaxError ? invalid("The body is not JSON.") : error;
  }
}

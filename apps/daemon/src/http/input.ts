import { isUtf8 } from "node:buffer";
import { hasTooManyJsonValues, MAX_JSON_VALUES } from "@lifesign/internal/json-size";
import { tryParseJson } from "@lifesign/internal/parse-json";
import type { HonoRequest } from "hono";
import { en } from "zod/locales";
import * as z from "zod/mini";
import { ApiError } from "./api-error.js";
import type { Route } from "./route.js";

const invalid = (message: string) => new ApiError("INVALID_REQUEST", message);

/** `firstIndex` is added to the positions in lists, when `value` holds only a slice of them. */
function accept<T>(schema: z.ZodMiniType<T>, value: unknown, what: string, firstIndex = 0): T {
  const result = schema.safeParse(value, { error: en().localeError });
  if (result.success) return result.data;
  const nameOf = (path: PropertyKey[]) =>
    path.map((key) => (typeof key === "number" ? key + firstIndex : key)).join(".");
  const faults = result.error.issues
    .slice(0, 5)
    .map(({ path, message }) => [nameOf(path), message].filter(Boolean).join(": "));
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

const SLICE_ITEMS = 1_000;
/** No request has nearly as many fields. */
const MAX_FIELDS = 1_000;

/** A list or an object as a number of slices, each made on demand. A slice past the last is the first again. */
function inSlices(value: object) {
  const items: unknown[] = Array.isArray(value) ? value : Object.keys(value);
  const count = Math.ceil(items.length / SLICE_ITEMS);
  const sliceAt = (index: number) => {
    const from = index < count ? index * SLICE_ITEMS : 0;
    const slice = items.slice(from, from + SLICE_ITEMS);
    if (Array.isArray(value)) return slice;
    return Object.fromEntries(slice.map((key) => [key, Reflect.get(value, key as string)]));
  };
  return { count, sliceAt };
}

/** zod makes an issue for every wrong item, which overflows its stack. So large fields are first checked in slices. */
function refuseWrongItems(schema: z.ZodMiniType, body: unknown): void {
  if (typeof body !== "object" || body === null || Array.isArray(body)) return;
  if (Object.keys(body).length > MAX_FIELDS) throw invalid(`The body has more than ${MAX_FIELDS} fields.`);
  const large = Object.entries(body)
    .flatMap(([field, value]) => (typeof value === "object" && value ? { field, ...inSlices(value) } : []))
    .filter(({ count }) => count > 1);
  for (let index = 0; large.some(({ count }) => index < count); index++) {
    const sliced = Object.fromEntries(large.map(({ field, sliceAt }) => [field, sliceAt(index)]));
    accept(schema, { ...body, ...sliced }, "body", index * SLICE_ITEMS);
  }
}

export async function readBody(schema: z.ZodMiniType, request: HonoRequest, access: Route["access"]): Promise<unknown> {
  const text = await readText(request, access);
  if (hasTooManyJsonValues(text)) throw invalid(`The body has more than ${MAX_JSON_VALUES} values.`);
  const body = tryParseJson(text || "{}");
  if (body === undefined) throw invalid("The body is not JSON.");
  refuseWrongItems(schema, body);
  return accept(schema, body, "body");
}

// The `components.schemas` of the OpenAPI document. Each shape stands there once, so a generated client gets one type for it.
import { isDeepStrictEqual } from "node:util";
import * as exported from "@lifesign/client/schemas";
import * as z from "zod/mini";

type JsonSchema = z.core.JSONSchema.BaseSchema;

/** The streams' events are named for their `event:` lines. Any other schema is named for its export. */
const EVENT_NAMES = new Map<unknown, string>([
  [exported.sessionEventSchema, "ChangeEvent"],
  [exported.logBatchSchema, "LinesEvent"],
  [exported.mergedBatchSchema, "MergedLinesEvent"],
  [exported.heartbeatSchema, "HeartbeatEvent"],
]);

const uriOf = (name: string) => `#/components/schemas/${name}`;

/** Every schema that the client exports, but for queries, whose fields are listed as parameters. */
function nameSchemas() {
  const registry = z.registry<{ id: string }>();
  for (const [key, schema] of Object.entries(exported)) {
    if (!(schema instanceof z.ZodMiniType) || key.endsWith("QuerySchema") || registry.has(schema)) continue;
    const fromKey = key.charAt(0).toUpperCase() + key.slice(1).replace(/Schema$/, "");
    registry.add(schema, { id: EVENT_NAMES.get(schema) ?? fromKey });
  }
  return registry;
}

/** Rewrites each object that has all the fields of a session as that schema and the rest. */
function referToSession(value: unknown, session: JsonSchema): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((each) => referToSession(each, session));
  const { properties = {}, required = [] } = value as JsonSchema;
  const shared = session.properties ?? {};
  const isExtension = Object.keys(shared).every((key) => isDeepStrictEqual(properties[key], shared[key]));
  if (value === session || !isExtension)
    return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, referToSession(each, session)]));
  const rest = {
    type: "object",
    properties: Object.fromEntries(Object.entries(properties).filter(([key]) => !(key in shared))),
    required: required.filter((key) => !(key in shared)),
  };
  return { allOf: [{ $ref: uriOf("Session") }, referToSession(rest, session)] };
}

/** `schemaOf` gives a reference to a schema that has a name, and spells out any other. */
export function namedSchemas(): { schemas: unknown; schemaOf(schema: z.ZodMiniType): object } {
  const registry = nameSchemas();
  // As input, so that the schema of an answer allows for fields that a later version adds.
  const { schemas } = z.toJSONSchema(registry, { io: "input", uri: uriOf });
  for (const schema of Object.values(schemas)) {
    delete schema.$schema;
    delete schema.$id;
  }
  return {
    schemas: referToSession(schemas, schemas.Session as JsonSchema),
    schemaOf(schema) {
      const name = registry.get(schema)?.id;
      if (name) return { $ref: uriOf(name) };
      const { $schema: _, ...rest } = z.toJSONSchema(schema, { io: "input" });
      return rest;
    },
  };
}

import * as z from "zod/mini";
import { parametersOf } from "../http/input.js";
import { type Route, route } from "../http/route.js";
import { namedSchemas } from "./named-schemas.js";

const json = (schema: object) => ({ "application/json": { schema } });
const REF = {
  name: "ref",
  in: "path",
  required: true,
  description: "An id, a unique id prefix, a name or an agent's own session id",
  schema: { type: "string" },
};
const LAST_EVENT_ID = { name: "Last-Event-ID", in: "header", schema: { type: "string" } };

function operationOf(
  { id, path, summary, access, query, body, status, answer }: Route,
  schemaOf: (schema: z.ZodMiniType) => object,
) {
  return {
    operationId: id,
    summary,
    ...(access && access !== "input" && { security: access === "api" ? [{ apiToken: [] }] : [] }),
    parameters: [
      ...(path.includes("{ref}") ? [REF] : []),
      ...(answer === "text/event-stream" ? [LAST_EVENT_ID] : []),
      ...Object.entries(parametersOf(query)).map(([name, schema]) => ({ name, in: "query", schema })),
    ],
    ...(body && { requestBody: { required: !body.safeParse({}).success, content: json(schemaOf(body)) } }),
    responses: {
      [status ?? 200]: {
        description: summary,
        content: typeof answer === "string" ? { [answer]: { schema: { type: "string" } } } : json(schemaOf(answer)),
      },
      default: { description: "A refusal or a failure", content: json({ $ref: "#/components/schemas/Error" }) },
    },
  };
}

function documentOf(routes: Route[], version: string) {
  const { schemas, schemaOf } = namedSchemas();
  const paths: Record<string, object> = {};
  for (const each of routes) paths[each.path] = { ...paths[each.path], [each.method]: operationOf(each, schemaOf) };
  const bearer = { type: "http", scheme: "bearer" };
  return {
    openapi: "3.1.0",
    info: { title: "lifesign", version },
    servers: [{ url: "/v1" }],
    security: [{ apiToken: [] }, { dashboardToken: [] }],
    paths,
    components: {
      securitySchemes: { apiToken: bearer, dashboardToken: bearer },
      schemas,
    },
  };
}

/** The routes, and one more that describes them all. */
export function withOpenApi(routes: Route[]): Route[] {
  const all: Route[] = [
    ...routes,
    route({
      id: "openapi",
      method: "get",
      path: "/openapi.json",
      summary: "This document",
      answer: z.looseObject({}),
      handle: ({ health }) => documentOf(all, health().version),
    }),
  ];
  return all;
}

import * as z from "zod/mini";

const compiled = new WeakMap<z.ZodMiniType, z.ZodMiniType>();

/** The schema compiled to code, for long answers. In a page it stays as it is, since the page's policy may forbid that. */
export function quickened<Schema extends z.ZodMiniType>(schema: Schema): Schema {
  if ("document" in globalThis) return schema;
  if (!compiled.has(schema)) compiled.set(schema, z.compile(schema));
  return compiled.get(schema) as Schema;
}

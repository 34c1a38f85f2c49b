import type * as z from "zod/mini";

/** Undefined unless the text is JSON of this shape. The parser's message is dropped, as it may quote a secret. */
export function parseJson<T>(text: string, schema: z.ZodMiniType<T>): T | undefined {
  try {
    return schema.safeParse(JSON.parse(text.replace(/^\uFEFF/, ""))).data;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

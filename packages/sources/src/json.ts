import * as z from "zod/mini";

/** Undefined unless the text is JSON of this shape. The parser's message is dropped, as it may quote a secret. */
export function parseJson<T>(text: string, schema: z.ZodMiniType<T>): T | undefined {
  try {
    return schema.safeParse(JSON.parse(text)).data;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** A field that other tools may leave out, set to null, or give another type in another version. */
export function lenient<T>(schema: z.ZodMiniType<T>) {
  return z.catch(z.optional(schema), undefined);
}

/** Epoch milliseconds from ISO 8601, or from a number of seconds or of milliseconds. */
export function timeOf(value: unknown): number | undefined {
  const time = typeof value === "number" ? value * (value < 1e11 ? 1000 : 1) : Date.parse(String(value));
  return time > 0 && time < 1e14 ? Math.round(time) : undefined;
}

/** Tools write -1 when they have no code. */
export function exitCodeOf(value: unknown): number | null {
  const code = typeof value === "string" && /^\d+$/.test(value) ? Number(value) : value;
  return typeof code === "number" && Number.isInteger(code) && code >= 0 && code < 2 ** 31 ? code : null;
}

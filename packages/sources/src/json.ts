import { tryParseJson } from "@lifesign/internal/parse-json";
import type * as z from "zod/mini";

/** Undefined unless the text is JSON of this shape. */
export function parseJson<T>(text: string, schema: z.ZodMiniType<T>): T | undefined {
  const value = tryParseJson(text);
  return value === undefined ? undefined : schema.safeParse(value).data;
}

/** Epoch milliseconds from ISO 8601, or from a number of seconds or of milliseconds. */
export function timeOf(value: unknown): number | undefined {
  if (typeof value !== "number" && typeof value !== "string") return undefined;
  const time = typeof value === "number" ? value * (value < 1e11 ? 1000 : 1) : Date.parse(value);
  return time > 0 && time < 1e14 ? Math.round(time) : undefined;
}

/** Tools write -1 when they have no code. */
export function exitCodeOf(value: unknown): number | null {
  const code = typeof value === "string" && /^\d+$/.test(value) ? Number(value) : value;
  return typeof code === "number" && Number.isInteger(code) && code >= 0 && code < 2 ** 32 ? code : null;
}

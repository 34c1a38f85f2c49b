import * as z from "zod/mini";
import { table } from "../schemas/values.js";

const dollars = z
  .number("must be a number: the US dollars for a million tokens")
  .check(z.nonnegative("cannot be negative"));

const price = table({
  input: dollars,
  output: dollars,
  cacheRead: z.optional(dollars),
  cacheWrite: z.optional(dollars),
  cacheWriteHour: z.optional(dollars),
});

/** By the name of a model. */
export const pricesSchema = z.record(z.string(), price, "must be a table");

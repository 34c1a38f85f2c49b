import { parseDuration, parseSize } from "@lifesign/format";
import * as z from "zod/mini";

function measured(parse: (text: string) => number | undefined, what: string, examples: string) {
  const text = z
    .string(`must be ${what} in quotes, such as ${examples}`)
    .check(z.refine((value) => parse(value) !== undefined, `must be ${what} such as ${examples}`));
  return z.pipe(
    text,
    z.transform((value) => parse(value) as number),
  );
}

export const duration = measured(parseDuration, "a duration", '"30s", "10m", "12h" or "7d"');
export const size = measured(parseSize, "a size", '"500kB", "64MB" or "2GB"');
export const count = z.int("must be a whole number").check(z.nonnegative("cannot be negative"));
export const flag = (fallback: boolean) => z._default(z.boolean("must be true or false"), fallback);
export const table = <Shape extends z.core.$ZodShape>(shape: Shape) => z.strictObject(shape, "must be a table");

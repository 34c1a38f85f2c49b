import { parseDuration, parseSize } from "@lifesign/format";
import * as z from "zod/mini";

function measured(parse: (text: string) => number | undefined, message: string) {
  const text = z.string(message).check(z.refine((value) => parse(value) !== undefined, message));
  return z.pipe(
    text,
    z.transform((value) => parse(value) as number),
  );
}

export const duration = measured(parseDuration, 'must be a duration in quotes, such as "10m" or "30d"');
export const size = measured(parseSize, 'must be a size in quotes, such as "500MB"');
export const count = z.int("must be a whole number").check(z.nonnegative("cannot be negative"));
export const flag = (fallback: boolean) => z._default(z.boolean("must be true or false"), fallback);
export const table = <Shape extends z.core.$ZodShape>(shape: Shape) => z.strictObject(shape, "must be a table");

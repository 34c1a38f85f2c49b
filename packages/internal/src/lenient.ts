import * as z from "zod/mini";

/** An optional field of another tool's data. Its type may change between releases, so a wrong one counts as missing. */
export const lenient = <T extends z.ZodMiniType>(schema: T) => z.catch(z.optional(schema), undefined);

import * as z from "zod/mini";

export const pidSchema = z.int().check(z.gte(1), z.lte(2 ** 31 - 1));

export const identitySchema = z.object({
  host: z.string(),
  boot: z.nullable(z.string()),
  pidNamespace: z.nullable(z.string()),
  pid: pidSchema,
  start: z.nullable(z.string()),
});

import * as z from "zod/mini";

const text = z.nullable(z.string());

/** A number that the probe accepts as a PID. It throws on any other. */
export const pidSchema = z.int32().check(z.positive());

/** A process's identity as it is stored: see `Identity` in `@lifesign/probe`. */
export const identitySchema = z.object({
  host: z.string(),
  boot: text,
  pidNamespace: text,
  pid: pidSchema,
  start: text,
});

import * as z from "zod/mini";

const text = z.nullable(z.string());

/** A process's identity as it is stored: see `Identity` in `@lifesign/probe`. */
export const identitySchema = z.object({ host: z.string(), boot: text, pidNamespace: text, pid: z.int(), start: text });

export const pidSchema = z.int().check(z.gte(1), z.lte(2 ** 31 - 1));

/** An identity with a PID that the probe accepts: it throws for any other. */
export const validIdentitySchema = z.extend(identitySchema, { pid: pidSchema });

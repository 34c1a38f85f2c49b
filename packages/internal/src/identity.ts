import * as z from "zod/mini";

const text = z.nullable(z.string());

/** A process's identity as it is stored: see `Identity` in `@lifesign/probe`. */
export const identitySchema = z.object({ host: z.string(), boot: text, pidNamespace: text, pid: z.int(), start: text });

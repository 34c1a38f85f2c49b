import { identitySchema as storedIdentity } from "@lifesign/internal/identity";
import * as z from "zod/mini";

export const pidSchema = z.int().check(z.gte(1), z.lte(2 ** 31 - 1));

/** A process's identity, with a PID that the probe accepts: it throws for any other. */
export const identitySchema = z.extend(storedIdentity, { pid: pidSchema });

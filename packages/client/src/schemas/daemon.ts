import * as z from "zod/mini";
import { time } from "./time.js";

export const healthSchema = z.object({
  version: z.string(),
  pid: z.int(),
  startedAt: time,
  problems: z.array(z.string()),
  endedWhileDown: z.array(z.string()),
});

export const signInCodeRequestSchema = z.strictObject({ allowInput: z.optional(z.boolean()) });
export const signInCodeSchema = z.object({ url: z.string(), expiresAt: time });
export const signInRequestSchema = z.strictObject({ code: z.string() });
export const signInSchema = z.object({ token: z.string() });
export const errorSchema = z.object({ error: z.object({ code: z.string(), message: z.string() }) });

/** `problems` says what the daemon cannot do now. `endedWhileDown` has the ids of the ends that it found at its start. */
export type DaemonHealth = z.infer<typeof healthSchema>;
/** The dashboard's address, with a code in its fragment that works once. */
export type SignInCode = z.infer<typeof signInCodeSchema>;

import * as z from "zod/mini";
import { time } from "./time.js";

const use = { cpuPercent: z.number(), memoryBytes: z.number() };

export const resourceHistorySchema = z.object({
  current: z.nullable(z.object({ ...use, cpuMs: z.number(), processes: z.int(), ports: z.nullable(z.array(z.int())) })),
  history: z.array(z.object({ at: time, ...use })),
});

/** `current` is null when no process of the session can be seen. The history covers up to an hour, oldest first. */
export type ResourceHistory = z.infer<typeof resourceHistorySchema>;

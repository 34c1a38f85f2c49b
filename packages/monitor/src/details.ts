import type { SessionRecord } from "@lifesign/store";
import * as z from "zod/mini";
import { bindingSchema, identitySchema } from "./agents/binding.js";
import { policySchema } from "./policies/policy.js";

const flag = z.boolean();

// The larger ones are built on first use, as a short-lived process meets few of them.
const topics = {
  /** The command is a shell line. */
  shell: flag,
  restartedAs: z.string(),
  /** Why the last try to start it failed, while it stays queued. */
  setback: z.string(),
  /** The attempt whose `restartedAs` it is, where that is not its `restartOf`, which was removed. */
  follows: z.string(),
  restartOf: z.string(),
  usage: z.lazy(() => z.object({ peakMemoryBytes: z.number(), cpuMs: z.number() })),
  oomKills: z.number(),
  agent: z.lazy(() => bindingSchema),
  /** The activity that entered the history last, with its start. */
  lastActivity: z.string(),
  /** The agent's store was seen to have the conversation, so its absence later means that it was deleted. */
  conversationSeen: flag,
  printedConversations: z.lazy(() => z.array(z.object({ kind: z.string(), id: z.string(), home: z.string() }))),
  resumedAt: z.number(),
  policy: z.lazy(() => policySchema),
  /** Its start was put off: it was queued first. */
  putOff: flag,
  /** `restartedAs` is an attempt that its restart policy made. */
  retried: flag,
  /** Why its restart policy made no further attempt, as a clause. */
  gaveUp: z.string(),
  /** It had ended when its record was rebuilt, so its restart policy no longer applies. */
  settled: flag,
  readyAt: z.number(),
  health: z.lazy(() =>
    z.object({
      health: z.enum(["starting", "healthy", "unhealthy", "unknown"]),
      reason: z.string(),
      at: z.number(),
    }),
  ),
  stopWithOwner: z.lazy(() => z.object({ id: z.string(), process: z.nullable(identitySchema) })),
};

type Topics = { [Topic in keyof typeof topics]: z.infer<(typeof topics)[Topic]> };

/** One of the facts that the monitor keeps in a record's `details`. */
export function detail<Topic extends keyof Topics>(record: SessionRecord, topic: Topic): Topics[Topic] | undefined {
  const value = record.details[topic];
  return value === undefined ? undefined : (topics[topic].safeParse(value).data as Topics[Topic] | undefined);
}

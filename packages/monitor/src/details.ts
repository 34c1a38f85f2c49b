import type { SessionRecord } from "@lifesign/store";
import * as z from "zod/mini";

const topics = {
  /** The command is a shell line. */
  shell: z.boolean(),
  /** When each signal was last sent on a user's request. */
  signalsSent: z.record(z.string(), z.number()),
  restartedAs: z.string(),
  restartOf: z.string(),
  usage: z.object({ peakMemoryBytes: z.number(), cpuMs: z.number() }),
  oomKills: z.number(),
};

type Topics = { [Topic in keyof typeof topics]: z.infer<(typeof topics)[Topic]> };

/** One of the facts that the monitor keeps in a record's `details`. */
export function detail<Topic extends keyof Topics>(record: SessionRecord, topic: Topic): Topics[Topic] | undefined {
  const value = record.details[topic];
  return value === undefined ? undefined : (topics[topic].safeParse(value).data as Topics[Topic] | undefined);
}

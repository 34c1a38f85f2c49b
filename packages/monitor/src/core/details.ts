import { identitySchema } from "@lifesign/internal/identity";
import type { SessionRecord } from "@lifesign/store";
import * as z from "zod/mini";
import { bindingSchema } from "./agent-binding.js";
import { UnusableRecordError } from "./errors.js";
import { type Policy, readPolicy } from "./policy.js";

/** A stored detail that does not parse is unreadable, never absent: a newer release may have written it. */
export type DetailReading<T> = { verdict: "read"; value: T } | { verdict: "absent" } | { verdict: "unreadable" };

/** Records are never changed in place, so each stored object is parsed once however often it is asked for. */
const readings = new WeakMap<object, DetailReading<unknown>>();

/** Reads one key of a record's `details`. A backend uses this for the details that only it knows. */
export function parseDetail<T>(record: SessionRecord, key: string, schema: z.ZodMiniType<T>): DetailReading<T> {
  const stored = record.details[key];
  if (stored === undefined || stored === null) return { verdict: "absent" };
  const cached = typeof stored === "object" && readings.get(stored);
  if (cached) return cached as DetailReading<T>;
  const parsed = schema.safeParse(stored);
  const reading: DetailReading<T> = parsed.success
    ? { verdict: "read", value: parsed.data }
    : { verdict: "unreadable" };
  if (typeof stored === "object") readings.set(stored, reading);
  return reading;
}

/** For code that acts on a session: undefined if the detail is absent, and an error if it cannot be read. */
export function requireReadable<T>(record: SessionRecord, key: string, reading: DetailReading<T>): T | undefined {
  if (reading.verdict !== "unreadable") return valueIfRead(reading);
  const problem = `Part of the record of ${record.id} (${key}) is damaged or needs a newer lifesign`;
  throw new UnusableRecordError("CANNOT_TELL", problem);
}

export function valueIfRead<T>(reading: DetailReading<T>): T | undefined {
  return reading.verdict === "read" ? reading.value : undefined;
}

const flag = z.boolean();

// The keys are those of the stored format. The larger schemas are built on first use, as a command meets few of them.
const SCHEMAS = {
  /** The command is a shell line. */
  shell: flag,
  /** On Windows: its keeper could not leave the Job Object of the app that started it. */
  confined: flag,
  policy: z.lazy(() => z.pipe(z.transform(readPolicy), z.custom<Policy>(Boolean))),
  /** The session whose end stops this job. Its process is kept in case its record is removed. */
  stopWithOwner: z.lazy(() => z.object({ id: z.string(), process: z.nullable(identitySchema) })),
  /** What the job reads from, if that stays open for `send`. */
  input: z.lazy(() => z.enum(["terminal", "pipe"])),
  /** How much the job had written when a person last acknowledged that it waits at its terminal. */
  acknowledgedOffset: z.number(),
  /** The last `askingToken` that an answer was sent with. */
  answeredToken: z.string(),
  /** The process that is stopping the job in order to restart it. */
  restartingBy: z.lazy(() => identitySchema),
  /** The job was queued, and not started at once. */
  putOff: flag,
  /** Why the last try to start a queued job failed, as a clause. */
  setback: z.string(),
  /** The name of a service that a queued one waits for after a reboot. */
  heldFor: z.string(),
  /** A run of a schedule was seen to be due in time, and had to wait for its turn. */
  seenDue: flag,
  /** It is an ended run of a cron schedule, and the next has been queued. */
  pastRun: flag,
  /** When the start of a queued job with watched files began. */
  launchedAt: z.number(),
  /** Why changes to its files may go unnoticed, as a clause. */
  watchProblem: z.string(),
  usage: z.lazy(() => z.object({ peakMemoryBytes: z.number(), cpuMs: z.number() })),
  oomKills: z.number(),
  /** When a person closed its open failure. */
  acknowledgedAt: z.number(),
  /** The conditions that an ended job's command could not be given. */
  unrestored: z.lazy(() => z.array(z.string())),
  /** When its readiness checks first passed. */
  readyAt: z.number(),
  /** The result of its last health check. */
  health: z.lazy(() =>
    z.object({
      health: z.enum(["starting", "healthy", "unhealthy", "unknown"]),
      reason: z.string(),
      at: z.number(),
    }),
  ),
  agent: z.lazy(() => bindingSchema),
  /** The agent's own name for the conversation, when it was last read. */
  title: z.string(),
  /** Where an agent's folder stood in git, when that was last read. */
  checkout: z.lazy(() => z.object({ repository: z.string(), branch: z.nullable(z.string()) })),
  /** The activity that entered the history last, a space, and the time at which it began. */
  lastActivity: z.string(),
  /** The agent's store was seen to have the conversation, so its absence later means that it was deleted. */
  conversationSeen: flag,
  /** The agents' conversations that its output named. */
  printedConversations: z.lazy(() => z.array(z.object({ kind: z.string(), id: z.string(), home: z.string() }))),
  /** The processes that an agent was seen to have started. They share its host, boot and PID namespace. */
  descendants: z.lazy(() => z.array(z.object({ pid: z.int().check(z.positive()), start: z.string() }))),
  /** When `resumeAll` reopened its conversation. */
  resumedAt: z.number(),
};

type Details = { [Key in keyof typeof SCHEMAS]: z.infer<(typeof SCHEMAS)[Key]> };

/** A conversation id that a session printed, with the kind and the home of an agent that may have it. */
export type PrintedConversation = Details["printedConversations"][number];

export function readDetail<Key extends keyof Details>(record: SessionRecord, key: Key): DetailReading<Details[Key]> {
  return parseDetail(record, key, SCHEMAS[key] as z.ZodMiniType<unknown>) as DetailReading<Details[Key]>;
}

/** For code that acts on a session: undefined if the detail is absent, and an error if it cannot be read. */
export function detail<Key extends keyof Details>(record: SessionRecord, key: Key): Details[Key] | undefined {
  return requireReadable(record, key, readDetail(record, key));
}

/** For views and searches, which one bad record must not fail. The assessment reports what cannot be read. */
export function detailIfReadable<Key extends keyof Details>(record: SessionRecord, key: Key): Details[Key] | undefined {
  return valueIfRead(readDetail(record, key));
}

export const DETAIL_KEYS = Object.keys(SCHEMAS) as (keyof Details)[];

/** Those of these details that the record has and that cannot be read. */
export function unreadableDetails(record: SessionRecord, keys: readonly (keyof Details)[]): string[] {
  return keys.filter((key) => key in record.details && readDetail(record, key).verdict === "unreadable");
}

import * as z from "zod/mini";
import { fileError, storeError } from "../errors.js";
import type { Json } from "../types.js";

const text = z.nullable(z.string());
const time = z.number();
const count = z.int().check(z.gte(0));
const kind = z.enum(["job", "agent", "tracked"]);
const identity = z.object({ host: z.string(), boot: text, pidNamespace: text, pid: z.int(), start: text });
const ending = z.object({
  outcome: z.enum(["succeeded", "failed", "killed", "stopped", "timed-out", "not-started", "closed", "lost"]),
  exitCode: z.nullable(z.int()),
  signal: text,
  endedAt: z.nullable(time),
  noticedAt: time,
  reason: z.string(),
});
// What lies within is checked as it is encoded, and whatever is decoded is JSON already.
const json = z.custom<Json>();
const topics = z.custom<Record<string, Json>>(
  (value) => Object.prototype.toString.call(value) === "[object Object]",
  "must be an object",
);

const changeable = {
  kind,
  name: text,
  alias: text,
  key: text,
  command: z.nullable(z.array(z.string())),
  cwd: text,
  project: text,
  owner: text,
  startedAt: z.nullable(time),
  process: z.nullable(identity),
  keeper: z.nullable(identity),
  state: text,
  stopRequest: z.nullable(z.object({ at: time, by: identity })),
  ending: z.nullable(ending),
  logBytes: count,
  droppedBytes: z.nullable(count),
  details: topics,
};
// Built on first use: a short-lived process needs few of them, and building them all takes milliseconds.
const someOf = <Shape extends z.core.$ZodShape>(shape: Shape) => z.lazy(() => z.partial(z.strictObject(shape)));
const filled = z.string().check(z.minLength(1, "must not be empty"));
const ceiling = z.custom<number>((value) => typeof value === "number" && value >= 0, "must be 0 or more");

export const sessionRecord = z.object({ id: filled, revision: count, createdAt: time, ...changeable });
export const newSession = someOf({ id: filled, createdAt: time, ...changeable });
export const sessionChanges = someOf(changeable);
export const sessionQuery = someOf({
  live: z.boolean(),
  endedSince: time,
  endedLimit: count,
  kind,
  project: z.string(),
  owner: z.string(),
  name: z.string(),
  alias: z.string(),
  key: z.string(),
  limit: count,
  before: z.string(),
});
export const retentionPolicy = someOf({ maxAgeMs: ceiling, maxCount: ceiling, maxBytes: ceiling });
export const retentionFilter = someOf({ project: z.string(), owner: z.string() });
export const activityRecord = z.object({
  id: count,
  sessionId: filled,
  process: identity,
  label: text,
  startedAt: time,
});
export const newActivity = z.strictObject({ sessionId: filled, process: identity, label: z.optional(text) });
export const activityQuery = someOf({ sessionId: z.string() });
export const eventRecord = z.object({ cursor: count, sessionId: filled, at: time, type: filled, data: json });
export const newEvent = z.strictObject({ type: filled, data: z.optional(json) });
export const eventQuery = someOf({ after: count, sessionId: z.string(), limit: count });
export const waitMs = z.number().check(z.gte(0), z.lte(2 ** 31 - 1));
export { count as wholeNumber, time };
export const anyText = z.string();

// zod/mini has no messages of its own, and loading a locale would change them for the whole process.
function demandOf(issue: z.core.$ZodIssue): string {
  switch (issue.code) {
    case "invalid_type":
      return `must be of type ${issue.expected}`;
    case "invalid_value":
      return `must be one of ${issue.values.join(", ")}`;
    case "unrecognized_keys":
      return `cannot have ${issue.keys.join(", ")}`;
    case "too_small":
      return issue.origin === "string" ? issue.message : `must be ${issue.minimum} or more`;
    case "too_big":
      return `must be at most ${issue.maximum}`;
    default:
      return issue.message;
  }
}

const describe = ({ issues }: z.core.$ZodError) =>
  issues
    .slice(0, 3)
    .map((issue) => `${issue.path.join(".") || "it"} ${demandOf(issue)}`)
    .join("; ");

/** Checks something that the caller wants stored. */
export function acceptRecord<T>(schema: z.ZodMiniType<T>, value: unknown, what: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw storeError("INVALID_RECORD", `cannot store the ${what}: ${describe(result.error)}`);
}

/** Checks any other argument. A mistyped filter must not pass for one that matches nothing, or everything. */
export function acceptArgument<T>(schema: z.ZodMiniType<T>, value: unknown, what: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw storeError("INVALID_OPTION", `cannot use the ${what}: ${describe(result.error)}`);
}

/** Checks what was read from the file. */
export function acceptRow<T>(schema: z.ZodMiniType<T>, path: string, what: string, decode: () => unknown): T {
  try {
    const result = schema.safeParse(decode());
    if (result.success) return result.data;
    throw fileError("STORE_DAMAGED", path, `${what}: ${describe(result.error)}`);
  } catch (error) {
    if (error instanceof SyntaxError) throw fileError("STORE_DAMAGED", path, `${what} holds broken JSON`, error);
    throw error;
  }
}

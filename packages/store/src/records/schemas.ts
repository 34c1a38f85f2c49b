import { identitySchema } from "@lifesign/internal/identity";
import { OUTCOMES } from "@lifesign/internal/outcomes";
import * as z from "zod/mini";
import { fileError, storeError } from "../errors.js";
import type { Json } from "../types.js";

const text = z.nullable(z.string());
const time = z.number();
const count = z.int().check(z.gte(0));
const kind = z.enum(["job", "agent", "tracked"]);
const ending = z.object({
  outcome: z.enum(OUTCOMES),
  exitCode: z.nullable(z.int()),
  signal: text,
  endedAt: z.nullable(time),
  noticedAt: time,
  reason: z.string(),
});
// JSON values are not walked here: `limitJson` checks them on the way in, and stored ones come from JSON.parse.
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
  process: z.nullable(identitySchema),
  keeper: z.nullable(identitySchema),
  state: text,
  stopRequest: z.nullable(z.object({ at: time, by: identitySchema })),
  ending: z.nullable(ending),
  logBytes: count,
  droppedBytes: z.nullable(count),
  details: topics,
};
// Built on first use: a short-lived process needs few of them, and building them all takes milliseconds.
const partialOf = <Shape extends z.core.$ZodShape>(shape: Shape) => z.lazy(() => z.partial(z.strictObject(shape)));
const nonEmptyText = z.string().check(z.minLength(1, "must not be empty"));
const retentionLimit = z.custom<number>((value) => typeof value === "number" && value >= 0, "must be 0 or more");

export const sessionRecord = z.object({ id: nonEmptyText, revision: count, createdAt: time, ...changeable });
export const newSession = partialOf({ id: nonEmptyText, createdAt: time, ...changeable });
export const sessionChanges = partialOf(changeable);
export const sessionQuery = partialOf({
  live: z.boolean(),
  endedSince: time,
  endedLimit: count,
  ids: z.array(z.string()),
  exceptState: z.string(),
  kind,
  project: z.string(),
  owner: z.string(),
  name: z.string(),
  alias: z.string(),
  key: z.string(),
  outcomes: z.array(z.enum(OUTCOMES)),
  withoutDetails: z.array(z.string()),
  limit: count,
  before: z.string(),
});
export const retentionPolicy = partialOf({
  maxAgeMs: retentionLimit,
  maxCount: retentionLimit,
  maxBytes: retentionLimit,
});
export const retentionFilter = partialOf({ project: z.string(), owner: z.string() });
export const activityRecord = z.lazy(() =>
  z.object({
    id: count,
    sessionId: nonEmptyText,
    process: identitySchema,
    label: text,
    startedAt: time,
  }),
);
export const newActivity = z.lazy(() =>
  z.strictObject({
    sessionId: nonEmptyText,
    process: identitySchema,
    label: z.optional(text),
  }),
);
export const activityQuery = partialOf({ sessionId: z.string() });
export const eventRecord = z.lazy(() =>
  z.object({
    cursor: count,
    sessionId: nonEmptyText,
    at: time,
    type: nonEmptyText,
    data: json,
  }),
);
export const newEvent = z.lazy(() => z.strictObject({ type: nonEmptyText, data: z.optional(json) }));
export const eventQuery = partialOf({ after: count, sessionId: z.string(), limit: count });
export const waitMs = z.number().check(z.gte(0), z.lte(2 ** 31 - 1));
export { count as wholeNumber, time };
export const anyText = z.string();

// zod/mini has no messages of its own, and loading a locale would change them for the whole process.
function describeIssue(issue: z.core.$ZodIssue): string {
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
    .map((issue) => `${issue.path.join(".") || "it"} ${describeIssue(issue)}`)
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

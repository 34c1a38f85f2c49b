import { OUTCOMES } from "@lifesign/internal/outcomes";
import * as z from "zod/mini";
import { time } from "./time.js";
import { tokenUsageSchema } from "./usage.js";

const text = z.nullable(z.string());
const count = z.nullable(z.number());

export const stateSchema = z.enum(["queued", "starting", "running", "paused", "stopping", "ended", "unknown"]);
export const kindSchema = z.enum(["job", "agent", "tracked"]);
export const activitySchema = z.enum(["working", "waiting", "done", "idle", "unknown"]);
export const outcomeSchema = z.enum(OUTCOMES);

/** Fields that a newer daemon adds are left out, and are no error. */
export const sessionSchema = z.object({
  id: z.string(),
  name: text,
  kind: kindSchema,
  state: stateSchema,
  outcome: z.nullable(outcomeSchema),
  exitCode: count,
  signal: text,
  activity: z.nullable(activitySchema),
  activitySince: z.nullable(time),
  asking: z._default(text, null),
  askingToken: z._default(text, null),
  quietSince: z.nullable(time),
  outstanding: count,
  reason: z.string(),
  command: z.nullable(z.array(z.string())),
  cwd: text,
  project: text,
  owner: text,
  createdAt: time,
  startedAt: z.nullable(time),
  endedAt: z.nullable(time),
  pid: count,
  keeperPid: count,
  droppedBytes: count,
  usage: z.nullable(z.object({ peakMemoryBytes: z.number(), cpuMs: z.number() })),
  // A daemon of an earlier release does not send it.
  unrestored: z._default(z.nullable(z.array(z.string())), null),
  confined: z._default(z.boolean(), false),
  restartOf: text,
  restartedAs: text,
  openFailure: z._default(z.boolean(), false),
  acknowledgedAt: z._default(z.nullable(time), null),
  restart: z.nullable(
    z.object({ policy: z.enum(["on-failure", "always"]), count: z.int(), max: z.int(), gaveUp: z.boolean() }),
  ),
  health: z.nullable(z.enum(["starting", "healthy", "unhealthy", "unknown"])),
  healthReason: text,
  port: z._default(z.nullable(z.int()), null),
  readyAt: z.nullable(time),
  input: z._default(z.nullable(z.enum(["terminal", "pipe"])), null),
  queue: text,
  priority: z._default(z.nullable(z.int()), null),
  nextRunAt: z._default(z.nullable(time), null),
  schedule: z._default(
    z.nullable(z.object({ cron: text, timezone: z.string(), catchUp: z.boolean(), dueAt: time })),
    null,
  ),
  watch: z._default(
    z.nullable(
      z.object({
        patterns: z.array(z.string()),
        ignore: z.array(z.string()),
        awaitsChange: z.boolean(),
        problem: text,
      }),
    ),
    null,
  ),
  tags: z.nullable(z.record(z.string(), z.string())),
  agent: text,
  conversationId: text,
  prompt: text,
  hooked: z._default(z.nullable(z.boolean()), null),
  askingKind: z._default(z.nullable(z.enum(["command", "edit", "tool", "question"])), null),
  lastMessage: z._default(text, null),
  turnOutcome: z._default(z.nullable(z.enum(["finished", "failed", "interrupted"])), null),
  title: z._default(text, null),
  branch: z._default(text, null),
  repository: z._default(text, null),
  pane: z.nullable(z.object({ backend: z.string(), instance: z.string(), id: z.string() })),
  key: text,
  source: z.nullable(z.object({ type: z.string(), name: z.string(), server: z.string(), mirrored: z.boolean() })),
  node: text,
  nomad: z.nullable(
    z.object({
      address: z.string(),
      region: text,
      namespace: z.string(),
      jobId: z.string(),
      allocationId: text,
      submitter: z.string(),
    }),
  ),
  logFile: text,
  leftovers: z._default(
    z.nullable(
      z.array(
        z.object({
          pid: z.int(),
          parentPid: z.int(),
          command: z.array(z.string()),
          ports: z.nullable(z.array(z.int())),
        }),
      ),
    ),
    null,
  ),
  resume: z.nullable(z.array(z.string())),
});

export const sessionDetailSchema = z.extend(sessionSchema, {
  model: z._default(tokenUsageSchema.shape.model, null),
  tokens: z._default(tokenUsageSchema.shape.tokens, null),
  cost: z._default(tokenUsageSchema.shape.cost, null),
  evidence: z.array(z.object({ source: z.string(), finding: z.string(), at: time })),
});

export const sessionQuerySchema = z.partial(
  z.strictObject({
    state: z.array(z.enum([...stateSchema.options, ...outcomeSchema.options, "open-failure"])),
    activity: z.array(activitySchema),
    kind: kindSchema,
    project: z.string(),
    repository: z.string(),
    owner: z.string(),
    queue: z.string(),
    search: z.string().check(z.maxLength(1000)),
    all: z.boolean(),
    tokens: z.boolean(),
    limit: z.int().check(z.minimum(1), z.maximum(1000)),
    offset: z.int().check(z.minimum(0)),
  }),
);

export const sessionPageSchema = z.object({
  sessions: z.array(z.extend(sessionSchema, z.partial(tokenUsageSchema).shape)),
  total: z.int(),
  nextOffset: z.nullable(z.int()),
  warnings: z.array(z.string()),
});

/** Null means that a field does not apply or is not known. Times are ISO 8601. */
export type Session = z.infer<typeof sessionSchema>;
export type SessionDetail = z.infer<typeof sessionDetailSchema>;
/** Without `all`, live and recently ended sessions. A page holds 200 unless `limit` says otherwise. */
export type SessionQuery = z.infer<typeof sessionQuerySchema>;
/** What needs a person comes first. `nextOffset` is null on the last page. */
export type SessionPage = z.infer<typeof sessionPageSchema>;
export type State = Session["state"];
export type SessionKind = Session["kind"];
export type Activity = z.infer<typeof activitySchema>;
export type Outcome = z.infer<typeof outcomeSchema>;

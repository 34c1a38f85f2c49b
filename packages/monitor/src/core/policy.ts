import { isWebAddress } from "@lifesign/format";
import * as z from "zod/mini";
import { MonitorError } from "./errors.js";
import { keysOf, refuseUnknownOptions } from "./known-options.js";

/** What must hold for a job to be ready. All but `log` go on as its health checks. */
export interface ReadyOptions {
  /** A process of the job listens on this TCP port. */
  port?: number;
  /** This URL answers with a status below 400. On this machine, its port must be the job's. */
  http?: string;
  /** The source of a regular expression that a line of its output matches. */
  log?: string;
  /** A shell line that exits with 0, in the job's folder and environment. */
  cmd?: string;
  /** How long `awaitReady` waits. The default is 60,000. */
  timeoutMs?: number;
}

/** What the daemon, or any caller of `applyPolicies`, does for a job. */
export interface PolicyOptions {
  ready?: ReadyOptions;
  /** At most `max` (10) restarts in a row, after `delayMs` (1,000), which doubles up to a minute. */
  restart?: { policy: "on-failure" | "always"; max?: number; delayMs?: number };
  /** Waits for a place in this queue. */
  queue?: string;
  /** Runs only once these sessions have succeeded. */
  after?: readonly string[];
  /** Stops the job when its whole tree uses more than this. */
  maxMemoryBytes?: number;
  /** The caller's own facts. They are kept across restarts, and shown as the session's `tags`. */
  tags?: Record<string, string>;
}

const DAY_MS = 86_400_000;

export const between = (least: number, most: number) => {
  const message = `must be a whole number from ${least} to ${most}`;
  return z.int(message).check(z.gte(least, message), z.lte(most, message));
};
const text = (most: number) => {
  const message = `must be text of 1 to ${most} characters`;
  return z.string(message).check(z.minLength(1, message), z.maxLength(most, message));
};

export function isPattern(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch (error) {
    if (error instanceof SyntaxError) return false;
    throw error;
  }
}

export const queueName = text(100);
export const queueLimit = between(1, 10_000);

export const policySchema = z.lazy(() =>
  z.object({
    ready: z.optional(
      z.object({
        port: z.optional(between(1, 65_535)),
        http: z.optional(
          text(4096).check(z.refine(isWebAddress, "must be a URL that begins with http:// or https://")),
        ),
        log: z.optional(text(4096).check(z.refine(isPattern, "must be a regular expression"))),
        cmd: z.optional(text(65_536)),
        timeoutMs: z._default(between(1, 7 * DAY_MS), 60_000),
      }),
    ),
    restart: z.optional(
      z.object({
        policy: z.enum(["on-failure", "always"], 'must be "on-failure" or "always"'),
        max: z._default(between(1, 1_000_000), 10),
        delayMs: z._default(between(1, DAY_MS), 1_000),
        /** The restarts in a row that led to this run. */
        count: z._default(z.int(), 0),
      }),
    ),
    queue: z.optional(queueName),
    after: z.optional(z.array(text(4096), "must be a list").check(z.maxLength(1000, "can name at most 1000 sessions"))),
    notBefore: z.optional(z.number()),
    maxMemoryBytes: z.optional(between(2 ** 20, 2 ** 50)),
    tags: z.optional(
      z.record(text(256), z.string("must be text").check(z.maxLength(4096, "is limited to 4096 characters"))),
    ),
  }),
);

/** The options as they are stored, with their defaults filled in. */
export type Policy = z.infer<typeof policySchema>;

/** Gives the parsed value, or throws an error that names the option. */
export function parseOption<T>(schema: z.ZodMiniType<T>, value: unknown, name?: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [{ path, message } = { path: [], message: "" }] = result.error.issues;
  throw new MonitorError("INVALID_OPTION", `The option ${[name ?? [], ...path].flat().join(".")} ${message}.`);
}

const READY_KEYS = keysOf<ReadyOptions>()(["port", "http", "log", "cmd", "timeoutMs"]);
const RESTART_KEYS = keysOf<PolicyOptions["restart"]>()(["policy", "max", "delayMs"]);

export function checkPolicy({ ready, restart, queue, after, maxMemoryBytes, tags }: PolicyOptions): Policy {
  if (ready) refuseUnknownOptions("run's ready", ready, READY_KEYS);
  if (restart) refuseUnknownOptions("run's restart", restart, RESTART_KEYS);
  const checks = [ready?.port, ready?.http, ready?.log, ready?.cmd].some((check) => check !== undefined);
  const given = {
    ready: checks ? ready : undefined,
    restart,
    queue,
    after: after?.length ? after : undefined,
    maxMemoryBytes,
    tags,
  };
  if (Object.values(given).every((value) => value === undefined)) return {};
  return JSON.parse(JSON.stringify(parseOption(policySchema, given)));
}

export function hasHealthCheck(ready: ReadyOptions | undefined): boolean {
  return [ready?.port, ready?.http, ready?.cmd].some((check) => check !== undefined);
}

/** Whether these options ask for something that only goes on while the daemon runs. */
export function needsDaemon(options: PolicyOptions & { stopWithOwner?: boolean }): boolean {
  const { ready, restart, queue, after, maxMemoryBytes, stopWithOwner } = options;
  return Boolean(restart || queue || after?.length || maxMemoryBytes || stopWithOwner) || hasHealthCheck(ready);
}

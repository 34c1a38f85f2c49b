import { checkOptions } from "@lifesign/internal/job-options/check";
import { ENTRIES, firstSet } from "@lifesign/internal/job-options/entries";
import type { CheckedOptions } from "@lifesign/internal/job-options/types";
import { toSentence } from "@lifesign/internal/sentence";
import type { ScheduledRun } from "@lifesign/reconcile";
import { MonitorError } from "./errors.js";
import { refuseUnknownOptions } from "./known-options.js";
import { unwrapPolicy } from "./stored-policy.js";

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
  /**
   * Its `PORT`, where "auto" chooses a free one. Without a check in `ready`, it is ready once it listens there. A port
   * that something else listens on is refused with `PORT_HELD`.
   */
  port?: number | "auto";
  ready?: ReadyOptions;
  /** At most `max` (10) restarts in a row, after `delayMs` (1,000), which doubles up to a minute. */
  restart?: { policy: "on-failure" | "always"; max?: number; delayMs?: number };
  /** Restarts it after this many failed health checks in a row. */
  restartUnhealthy?: number;
  /** Restarts it when one of these files changes: paths or globs, relative to its folder. */
  watch?: readonly string[];
  /** Files not to watch, besides `.git`, `node_modules` and what git ignores. */
  ignore?: readonly string[];
  /** Runs it on this schedule until it is stopped: five fields, or six with seconds first. */
  cron?: string;
  /** Runs it once, at the next "17:30" or at a time such as "2030-01-31T17:30:00Z". */
  at?: string;
  /** The zone of `cron` and `at`, such as "Europe/Berlin". The default is this process's. */
  timezone?: string;
  /** Runs it once for the runs that were skipped or missed. */
  catchUp?: boolean;
  /** Waits for a place in this queue. */
  queue?: string;
  /** Of the jobs that are due in its queue, the highest goes first. The default is 0. */
  priority?: number;
  /** Runs only once these sessions have succeeded. */
  after?: readonly string[];
  /** Stops the job when its whole tree uses more than this. */
  maxMemoryBytes?: number;
  /** The caller's own facts. They are kept across restarts, and shown as the session's `tags`. */
  tags?: Record<string, string>;
}

/** The options as they are stored, with their defaults filled in. */
export type Policy = CheckedOptions<"policy"> & {
  /** `count` is the number of restarts in a row that led to this run. */
  restart?: { count: number };
  /** The time before which this attempt may not begin. */
  notBefore?: number;
  /** This attempt's place in its schedule. */
  run?: ScheduledRun;
  /** Set if a change to its files after this time starts this attempt. */
  filesSeenAt?: number;
  /** Set if it waits here to be submitted to a cluster. The first release, which would start it here, cannot read it then. */
  on?: "nomad";
};

export const invalidOption = (clause: string) => new MonitorError("INVALID_OPTION", toSentence(clause));

function withCount(options: CheckedOptions<"policy">, count: number): Policy {
  const { restart, ...rest } = options;
  return restart ? { ...rest, restart: { ...restart, count } } : rest;
}

export function checkPolicy(options: PolicyOptions): Policy {
  for (const [group, given] of Object.entries(options)) {
    const fields = ENTRIES.flatMap(({ top, field }) => (top === group && field) || []);
    if (given && fields.length > 0) refuseUnknownOptions(`run's ${group}`, given, fields);
  }
  if ([options.watch, options.ignore].flat().some((pattern) => typeof pattern === "string" && pattern.startsWith("!")))
    throw invalidOption(
      'a pattern of files cannot begin with "!"; name what is not to be watched in the option ignore',
    );
  const { timeoutMs: _, ...checks } = options.ready ?? {};
  const ready = Object.values(checks).some((check) => check !== undefined) ? options.ready : undefined;
  return withCount(checkOptions("policy", { ...options, ready }, invalidOption), 0);
}

const isTime = (value: unknown) => typeof value === "number" && !Number.isNaN(new Date(value).getTime());

/** Undefined if a stored policy is not valid. Options that only a newer release knows are kept, for the next attempt. */
export function readPolicy(wrapped: unknown): Policy | undefined {
  if (typeof wrapped !== "object" || wrapped === null || Array.isArray(wrapped)) return undefined;
  const stored = unwrapPolicy(wrapped);
  const { restart, notBefore = 0, run = { dueAt: 0 }, filesSeenAt = 0 } = stored as Policy;
  const times = [notBefore, run?.dueAt, run?.overlappedUntil ?? 0, filesSeenAt];
  const count = restart?.count ?? 0;
  if (!Number.isInteger(count) || !times.every(isTime)) return undefined;
  try {
    return { ...stored, ...withCount(checkOptions("policy", stored, invalidOption), count) };
  } catch (error) {
    if (error instanceof MonitorError) return undefined;
    throw error;
  }
}

export function hasHealthCheck(ready: ReadyOptions | undefined): boolean {
  return [ready?.port, ready?.http, ready?.cmd].some((check) => check !== undefined);
}

/** Whether these options ask for something that only goes on while the daemon runs. */
export function needsDaemon(options: PolicyOptions & { stopWithOwner?: boolean; delayMs?: number }): boolean {
  return (
    firstSet(
      options,
      ENTRIES.filter((entry) => entry.needsDaemon),
    ) !== undefined
  );
}

/** Whether something other than a restart policy can give a job another attempt. */
export const repeats = ({ run, watch, restartUnhealthy }: Policy) => Boolean(run ?? watch ?? restartUnhealthy);

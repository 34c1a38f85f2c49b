import type { Cluster } from "../api/connection.js";
import { type CheckedOptions, nomadIdOf, TASK, TEN_YEARS_MS } from "./job.js";
import { encodeLabel } from "./label.js";
import { launcherFor } from "./launcher.js";

const NS_PER_MS = 1e6;
const LOG_FILES = 10;

/** The size of each log file on the node. Ten of them hold the cap, up to Nomad's usual 100 MB for each stream. */
export const logFileMb = (maxLogBytes: number) => Math.min(10, Math.ceil(maxLogBytes / 2 ** 23));

/** Nomad refuses a shorter wait before it reschedules. */
const SHORTEST_DELAY_MS = 5_000;
const LONGEST_DELAY_MS = 60_000;
/** Runs that last this long are no crash loop. */
const STABLE_MS = 30_000;

/**
 * A restart is a reschedule, so that each attempt has an allocation, a result and a log of its own. Nomad limits the
 * attempts within a period, which is chosen so that only a crash loop fits `max` of them into it.
 */
function reschedulePolicyFor({ restart }: CheckedOptions) {
  if (!restart) return { Attempts: 0, Unlimited: false };
  const first = Math.max(SHORTEST_DELAY_MS, restart.delayMs);
  const longest = Math.max(LONGEST_DELAY_MS, first);
  let periodMs = 0;
  for (let count = 0; count < restart.max; count++) periodMs += Math.min(first * 2 ** count, longest) + STABLE_MS;
  return {
    Attempts: restart.max,
    Unlimited: false,
    Interval: Math.min(periodMs, 10 * TEN_YEARS_MS) * NS_PER_MS,
    Delay: first * NS_PER_MS,
    DelayFunction: "exponential",
    MaxDelay: longest * NS_PER_MS,
  };
}

/** The job as Nomad's API takes it. */
export function specificationOf(id: string, options: CheckedOptions, { namespace, region }: Cluster) {
  const { restart, schedule } = options;
  const { args, env } = launcherFor(options);
  const task = {
    Name: TASK,
    Driver: "raw_exec",
    Config: { command: "/bin/sh", args },
    Env: env,
    Resources: { CPU: options.cpuMhz, MemoryMB: options.memoryMb },
    KillSignal: "SIGTERM",
    KillTimeout: Math.max(1, options.graceMs) * NS_PER_MS,
    LogConfig: { MaxFiles: LOG_FILES, MaxFileSizeMB: logFileMb(options.maxLogBytes) },
  };
  const group = {
    Name: TASK,
    Count: 1,
    RestartPolicy: { Attempts: 0, Mode: "fail" },
    ReschedulePolicy: reschedulePolicyFor(options),
    // Otherwise a node that misses its heartbeats has the job started elsewhere, while it may still be running there.
    Disconnect: { LostAfter: TEN_YEARS_MS * NS_PER_MS, Replace: false, Reconcile: "keep_original" },
    // No setting keeps Nomad from replacing an allocation that an operator stops. This shows the launcher that it has run.
    EphemeralDisk: { Sticky: !restart, Migrate: !restart, SizeMB: 300 },
    Tasks: [task],
  };
  return {
    ID: nomadIdOf(id),
    // To Nomad, any exit of a service is a failure. A deployment would suspend its rescheduling.
    ...(restart?.policy === "always" ? { Type: "service", Update: { MaxParallel: 0 } } : { Type: "batch" }),
    ...(schedule && { Periodic: { Specs: [schedule.cron], TimeZone: schedule.timezone, ProhibitOverlap: true } }),
    Namespace: namespace,
    Region: region,
    Datacenters: ["*"],
    Meta: { lifesign: encodeLabel(options) },
    Constraints: options.node ? [{ LTarget: `\${node.unique.name}`, Operand: "=", RTarget: options.node }] : [],
    TaskGroups: [group],
  };
}

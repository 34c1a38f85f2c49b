import type { Cluster } from "../api/connection.js";
import { type CheckedOptions, nomadIdOf, TASK } from "./job.js";
import { encodeLabel } from "./label.js";
import { launcherFor } from "./launcher.js";

const NS_PER_MS = 1e6;
const TEN_YEARS_MS = 3_650 * 86_400_000;
const LOG_FILES = 10;

/** The size of each log file on the node. Ten of them hold the cap, up to Nomad's usual 100 MB for each stream. */
export const logFileMb = (maxLogBytes: number) => Math.min(10, Math.ceil(maxLogBytes / 2 ** 23));

/** The job as Nomad's API takes it. */
export function specificationOf(id: string, options: CheckedOptions, { namespace, region }: Cluster) {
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
    ReschedulePolicy: { Attempts: 0, Unlimited: false },
    // Otherwise a node that misses its heartbeats has the job started elsewhere, while it may still be running there.
    Disconnect: { LostAfter: TEN_YEARS_MS * NS_PER_MS, Replace: false, Reconcile: "keep_original" },
    // No setting keeps Nomad from replacing an allocation that an operator stops. This shows the launcher that it has run.
    EphemeralDisk: { Sticky: true, Migrate: true, SizeMB: 300 },
    Tasks: [task],
  };
  return {
    ID: nomadIdOf(id),
    Type: "batch",
    Namespace: namespace,
    Region: region,
    Datacenters: ["*"],
    Meta: { lifesign: encodeLabel(options) },
    Constraints: options.node ? [{ LTarget: `\${node.unique.name}`, Operand: "=", RTarget: options.node }] : [],
    TaskGroups: [group],
  };
}

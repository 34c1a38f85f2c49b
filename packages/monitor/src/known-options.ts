// An option that is passed over does harm in silence: `prune({ olderThan })` would remove everything.
import type { MonitorOptions } from "./context.js";
import { MonitorError } from "./errors.js";
import type { Monitor } from "./monitor.js";
import type { PolicyOptions, ReadyOptions } from "./policies/policy.js";

type KeyOf<Options> = Options extends object ? keyof Options : never;
type OptionsOf<Call extends keyof Monitor, At extends number> = Monitor[Call] extends (...args: infer Args) => unknown
  ? Args[At]
  : never;

/** Fails to compile unless it is given each key of the type, and no other. */
const keysOf =
  <Options>() =>
  <Key extends KeyOf<Options> & string>(
    keys: Key[] & ([KeyOf<Options>] extends [Key] ? unknown : { missing: Exclude<KeyOf<Options>, Key> }),
  ): string[] =>
    keys;

const KNOWN = {
  openMonitor: keysOf<MonitorOptions>()([
    ...(["home", "readOnly", "retention", "probe", "ensureDaemon", "sources", "env", "signal"] as const),
    ...(["keeper", "keeperDirectory", "keyForName"] as const),
  ]),
  retention: keysOf<MonitorOptions["retention"]>()(["maxAgeMs", "maxCount", "maxBytes"]),
  run: keysOf<OptionsOf<"run", 0>>()([
    ...(["command", "cwd", "env", "shell", "name", "project", "owner", "key", "for", "ifNotRunning", "tags"] as const),
    ...(["timeoutMs", "graceMs", "maxLogBytes", "maxMemoryBytes", "keepChildren", "stopWithOwner"] as const),
    ...(["ready", "restart", "queue", "after", "on", "cpuMhz", "memoryBytes", "node"] as const),
  ]),
  "run's ready": keysOf<ReadyOptions>()(["port", "http", "log", "cmd", "timeoutMs"]),
  "run's restart": keysOf<PolicyOptions["restart"]>()(["policy", "max", "delayMs"]),
  track: keysOf<OptionsOf<"track", 0>>()([
    "pid",
    "source",
    "target",
    "server",
    "log",
    "key",
    "name",
    "project",
    "owner",
  ]),
  mirror: keysOf<OptionsOf<"mirror", 0>>()(["tool", "path", "forget"]),
  list: keysOf<OptionsOf<"list", 0>>()(["all", "states", "kind", "on", "project", "owner"]),
  wait: keysOf<OptionsOf<"wait", 1>>()(["timeoutMs", "signal"]),
  waitFor: keysOf<OptionsOf<"waitFor", 1>>()(["until", "any", "timeoutMs", "signal"]),
  setQueue: keysOf<OptionsOf<"setQueue", 1>>()(["limit", "paused"]),
  stop: keysOf<OptionsOf<"stop", 1>>()(["graceMs", "owner", "signal"]),
  signal: keysOf<OptionsOf<"signal", 2>>()(["tree"]),
  restart: keysOf<OptionsOf<"restart", 1>>()(["graceMs", "env", "awaitReady"]),
  prune: keysOf<OptionsOf<"prune", 0>>()(["project", "owner", "olderThanMs", "expired", "force", "dryRun"]),
  report: keysOf<OptionsOf<"report", 0>>()(["status", "pid", "conversationId", "agent", "name", "prompt", "env"]),
  resumeAll: keysOf<OptionsOf<"resumeAll", 0>>()(["dryRun", "env"]),
  log: keysOf<OptionsOf<"log", 1>>()(["onIncomplete"]),
  awaitReady: keysOf<OptionsOf<"awaitReady", 1>>()(["signal"]),
  remove: keysOf<OptionsOf<"remove", 1>>()(["force"]),
  registerActivity: keysOf<OptionsOf<"registerActivity", 1>>()(["pid", "label"]),
  jump: keysOf<OptionsOf<"jump", 1>>()(["env"]),
  planResume: keysOf<OptionsOf<"planResume", 1>>()(["env"]),
  watch: keysOf<OptionsOf<"watch", 0>>()(["signal", "pollMs", "scanMs"]),
  openAnnouncer: keysOf<OptionsOf<"openAnnouncer", 0>>()(["onProblem", "env", "since"]),
  testNotifications: keysOf<OptionsOf<"testNotifications", 0>>()(["channels", "env"]),
  events: keysOf<OptionsOf<"events", 0>>()(["after", "sessionId", "limit"]),
};

/** Gives the options back, unless one that has a value is not the call's. */
export function known<Options>(call: keyof typeof KNOWN, options: Options): Options {
  const keys = KNOWN[call];
  const refuse = (problem: string) => new MonitorError("INVALID_OPTION", `${problem} It takes ${keys.join(", ")}.`);
  if (typeof options !== "object" || options === null) throw refuse(`The options of ${call} must be an object.`);
  for (const [key, value] of Object.entries(options))
    if (value !== undefined && !keys.includes(key)) throw refuse(`${call} has no option "${key}".`);
  return options;
}

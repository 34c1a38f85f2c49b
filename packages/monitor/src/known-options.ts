import { keysOf, refuseUnknownOptions } from "./core/known-options.js";
import { refuseNulCharacters } from "./core/nul-characters.js";
import type { Monitor } from "./monitor-interface.js";
import type { MonitorOptions } from "./monitor-options.js";

type OptionsOf<Call extends keyof Monitor, At extends number> = Monitor[Call] extends (...args: infer Args) => unknown
  ? Args[At]
  : never;

const KNOWN = {
  openMonitor: keysOf<MonitorOptions>()([
    "home",
    "readOnly",
    "retention",
    "probe",
    "ensureDaemon",
    "sources",
    "env",
    "signal",
    "keeper",
    "keeperDirectory",
    "keyForName",
    "caller",
    "findAgents",
    "clusterFromSettings",
    "listsOften",
  ]),
  retention: keysOf<MonitorOptions["retention"]>()(["maxAgeMs", "maxCount", "maxBytes"]),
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
  list: keysOf<OptionsOf<"list", 0>>()([
    "all",
    "states",
    "activities",
    "repository",
    "kind",
    "on",
    "project",
    "owner",
    "queue",
    "where",
    "onCapped",
  ]),
  get: keysOf<OptionsOf<"get", 1>>()(["toChange"]),
  acknowledgeFailures: keysOf<OptionsOf<"acknowledgeFailures", 0>>()(["project", "owner"]),
  wait: keysOf<OptionsOf<"wait", 1>>()(["timeoutMs", "signal"]),
  waitFor: keysOf<OptionsOf<"waitFor", 1>>()(["until", "any", "timeoutMs", "signal"]),
  setQueue: keysOf<OptionsOf<"setQueue", 1>>()(["limit", "paused"]),
  stop: keysOf<OptionsOf<"stop", 1>>()(["graceMs", "owner", "signal"]),
  stopAll: keysOf<OptionsOf<"stopAll", 1>>()(["graceMs", "signal", "onResult"]),
  "stopAll's scope": keysOf<OptionsOf<"stopAll", 0>>()(["project", "owner", "queue"]),
  waitForQueue: keysOf<OptionsOf<"waitForQueue", 1>>()(["timeoutMs", "signal", "onProgress"]),
  restartFailures: keysOf<OptionsOf<"restartFailures", 1>>()(["env"]),
  "restartFailures' scope": keysOf<OptionsOf<"restartFailures", 0>>()(["project", "owner", "queue"]),
  mergeLogs: keysOf<OptionsOf<"mergeLogs", 2>>()([
    "stream",
    "since",
    "grep",
    "find",
    "colour",
    "tail",
    "follow",
    "during",
    "onSelected",
    "onIncomplete",
    "signal",
  ]),
  "mergeLogs' selection": keysOf<OptionsOf<"mergeLogs", 0>>()(["refs", "project", "owner", "queue", "where"]),
  signal: keysOf<OptionsOf<"signal", 2>>()(["tree"]),
  restart: keysOf<OptionsOf<"restart", 1>>()(["graceMs", "env", "awaitReady", "ifLatest"]),
  prune: keysOf<OptionsOf<"prune", 0>>()(["project", "owner", "olderThanMs", "expired", "force", "dryRun"]),
  report: keysOf<OptionsOf<"report", 0>>()(["status", "pid", "conversationId", "agent", "name", "prompt", "env"]),
  usage: keysOf<OptionsOf<"usage", 0>>()(["by", "since", "until", "project", "agent"]),
  resumeAsJob: keysOf<OptionsOf<"resumeAsJob", 1>>()(["env"]),
  resumeAll: keysOf<OptionsOf<"resumeAll", 0>>()(["dryRun", "tty", "env"]),
  log: keysOf<OptionsOf<"log", 1>>()(["onIncomplete", "conversation"]),
  send: keysOf<OptionsOf<"send", 2>>()(["ifAsking", "unlessAsking", "timeoutMs", "signal"]),
  attach: keysOf<OptionsOf<"attach", 1>>()(["input", "output", "readOnly", "detachKey", "signal"]),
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

/** Gives the options back, and throws if one of them is not known to this call, or is text with a NUL in it. */
export function known<Options>(call: keyof typeof KNOWN, options: Options): Options {
  refuseUnknownOptions(call, options, KNOWN[call]);
  refuseNulCharacters(options as object);
  return options;
}

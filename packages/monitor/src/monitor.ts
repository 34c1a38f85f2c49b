import { callingAgent } from "./backends/agent/calling-agent.js";
import { readEvents } from "./core/events.js";
import { checkFilter } from "./core/list-filter.js";
import { needsDaemon } from "./core/policy.js";
import { assessRef } from "./core/resolve.js";
import { toSession } from "./core/session-view.js";
import { diagnose } from "./doctor/diagnose.js";
import { repair } from "./doctor/repair.js";
import { known } from "./known-options.js";
import type { Monitor } from "./monitor-interface.js";
import type { MonitorOptions } from "./monitor-options.js";
import { openParts } from "./open-parts.js";
import { acknowledge, acknowledgeFailures } from "./operations/acknowledge.js";
import { registerActivity } from "./operations/activity.js";
import { jump } from "./operations/jump.js";
import { list } from "./operations/list.js";
import { openLogOf } from "./operations/logs.js";
import { mergeLogs } from "./operations/merge/merge-logs.js";
import { mirror } from "./operations/mirror.js";
import { setPaused } from "./operations/pause.js";
import { portHolder } from "./operations/port-holder.js";
import { choosePorts } from "./operations/ports.js";
import { applyRetentionIfDue, prune } from "./operations/prune.js";
import { listQueues, setQueue } from "./operations/queues.js";
import { awaitReady, hasReadinessChecks } from "./operations/ready.js";
import { remove } from "./operations/remove.js";
import { rename } from "./operations/rename.js";
import { report } from "./operations/report.js";
import { measure } from "./operations/resources.js";
import { restart } from "./operations/restart.js";
import { restartFailures } from "./operations/restart-failures.js";
import { planResume, resumeAll, resumeAsJob } from "./operations/resume.js";
import { run } from "./operations/run.js";
import { runEach } from "./operations/run-each.js";
import { send } from "./operations/send/send.js";
import { withTokenUsage } from "./operations/session-tokens.js";
import { previousAttempt, show } from "./operations/show.js";
import { sendSignal } from "./operations/signal.js";
import { stop } from "./operations/stop.js";
import { stopAll } from "./operations/stop-all.js";
import { attach, followScreen, resize, screen } from "./operations/terminal.js";
import { track } from "./operations/track.js";
import { wait } from "./operations/wait.js";
import { waitFor } from "./operations/wait-for.js";
import { waitForQueue } from "./operations/wait-for-queue.js";
import { ownerPolicyApplier, policyApplier } from "./policies/apply.js";
import { watch } from "./watch/watch.js";

export function openMonitor(options: MonitorOptions = {}): Monitor {
  known("retention", known("openMonitor", options).retention ?? {});
  const parts = openParts(options);
  // These two keep state between calls. Most callers use neither, and are spared loading them.
  let applyPolicies: Monitor["applyPolicies"] | undefined;
  let applyStopWithOwner: Monitor["applyStopWithOwner"] | undefined;
  return {
    home: parts.home,
    run: async (options) => run(parts, options),
    defaultOwner: (conversationId) => callingAgent(parts, process.env, conversationId)?.id ?? null,
    choosePorts: async (keys) => choosePorts(parts, keys),
    portHolder: async (port) => portHolder(parts, port),
    async ensureDaemonFor(jobs) {
      if (jobs.some(needsDaemon)) await parts.ensureDaemon?.();
    },
    track: async (options) => track(parts, known("track", options)),
    mirror: async (options = {}) => mirror(parts, known("mirror", options)),
    async list(filter = {}) {
      const { on } = checkFilter(known("list", filter));
      return on ? parts.backends.clusters[on].list(filter) : list(parts, filter);
    },
    get: async (ref, options = {}) =>
      toSession(await assessRef(parts, ref, known("get", options).toChange ? "change" : "read")),
    show: (ref) => show(parts, ref),
    previousAttempt: (session) => previousAttempt(parts, session),
    log: async (ref, options = {}) => openLogOf(parts, ref, known("log", options)),
    send: async (ref, input, options = {}) => send(parts, ref, input, known("send", options)),
    resize: (ref, size) => resize(parts, ref, size),
    followScreen: (ref) => followScreen(parts, ref),
    screen: (ref) => screen(parts, ref),
    attach: async (ref, options = {}) => attach(parts, ref, known("attach", options)),
    wait: async (ref, options = {}) => wait(parts, ref, known("wait", options)),
    waitFor: async (refs, options = {}) => waitFor(parts, refs, known("waitFor", options)),
    awaitReady: async (ref, options = {}) => awaitReady(parts, ref, known("awaitReady", options)),
    hasReadinessChecks: (id) => hasReadinessChecks(parts, id),
    pause: (ref) => setPaused(parts, ref, true),
    continue: (ref) => setPaused(parts, ref, false),
    resources: (ids) => measure(parts, ids),
    withTokenUsage: (sessions) => withTokenUsage(parts, sessions),
    usage: async (query = {}) =>
      (await import("./operations/token-usage.js")).usageReport(parts, known("usage", query)),
    queues: () => listQueues(parts),
    runEach: async (items, options) => runEach(parts, items, options),
    waitForQueue: async (name, options = {}) => waitForQueue(parts, name, known("waitForQueue", options)),
    restartFailures: async (scope = {}, options = {}) =>
      restartFailures(parts, known("restartFailures' scope", scope), known("restartFailures", options)),
    mergeLogs: async (selection, onOutput, options = {}) =>
      mergeLogs(parts, known("mergeLogs' selection", selection), onOutput, known("mergeLogs", options)),
    setQueue: async (name, changes) => setQueue(parts, name, known("setQueue", changes)),
    applyPolicies() {
      applyPolicies ??= policyApplier(parts);
      return applyPolicies();
    },
    collectFromNomad: () => parts.backends.clusters.nomad.collect(),
    stop: async (ref, options = {}) => stop(parts, ref, known("stop", options)),
    stopAll: async (scope, options = {}) => stopAll(parts, known("stopAll's scope", scope), known("stopAll", options)),
    signal: async (ref, name, options = {}) => sendSignal(parts, ref, name, known("signal", options).tree ?? false),
    restart: async (ref, options = {}) => restart(parts, ref, known("restart", options)),
    remove: async (ref, options = {}) => remove(parts, ref, known("remove", options).force ?? false),
    prune: async (options = {}) => prune(parts, known("prune", options)),
    report: async (options) => report(parts, known("report", options)),
    rename: (ref, name) => rename(parts, ref, name),
    acknowledge: (ref) => acknowledge(parts, ref),
    acknowledgeFailures: async (scope = {}) => acknowledgeFailures(parts, known("acknowledgeFailures", scope)),
    registerActivity: async (ref, activity) => registerActivity(parts, ref, known("registerActivity", activity)),
    jump: async (ref, options = {}) => jump(parts, ref, known("jump", options).env ?? process.env),
    planResume: async (ref, options = {}) => planResume(parts, ref, known("planResume", options).env ?? process.env),
    resumeAsJob: async (ref, options = {}) => resumeAsJob(parts, ref, known("resumeAsJob", options).env ?? process.env),
    resumeAll: async (options = {}) => resumeAll(parts, known("resumeAll", options)),
    applyStopWithOwner() {
      applyStopWithOwner ??= ownerPolicyApplier(parts);
      return applyStopWithOwner();
    },
    closeAdmission: (scope) => parts.supervisor.closeAdmission(scope),
    events: (query = {}) => readEvents(parts, known("events", query)),
    latestCursor: () => parts.store.events.latestCursor(),
    watch: async (options = {}) => watch(parts, known("watch", options)),
    applyRetention: () => applyRetentionIfDue(parts),
    // The channels are loaded on demand, so that hooks and other commands do without them.
    openAnnouncer: async (options = {}) =>
      (await import("./notifications/announcer.js")).openAnnouncer(parts, known("openAnnouncer", options)),
    testNotifications: async (options = {}) =>
      (await import("./notifications/test-channels.js")).testNotifications(parts, known("testNotifications", options)),
    diagnose: () => diagnose(parts),
    repair: () => repair(parts),
    close: () => parts.close(),
  };
}

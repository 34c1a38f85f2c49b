import type { Log } from "@lifesign/logs";
import type { Scope, StopOptions } from "@lifesign/supervisor";
import { callingAgent } from "./agents/owner.js";
import { Context, type MonitorOptions } from "./context.js";
import { type EventQuery, readEvents, type SessionEvent } from "./events.js";
import { type EvidenceItem, explain } from "./explain.js";
import { known } from "./known-options.js";
import { collectFromNomad } from "./nomad/on-demand.js";
import type { Announcer, AnnouncerOptions } from "./notifications/announcer.js";
import type { Trial, TrialOptions } from "./notifications/trial.js";
import { acknowledge, registerActivity } from "./operations/activity.js";
import { diagnose } from "./operations/diagnose.js";
import type { Check } from "./operations/finding.js";
import { type JumpReport, jump } from "./operations/jump.js";
import { checkFilter, type ListFilter, type Listing, list } from "./operations/list.js";
import { type LogOptions, logOf } from "./operations/logs.js";
import { type MirrorOptions, type MirrorReport, mirror } from "./operations/mirror.js";
import { setPaused } from "./operations/pause.js";
import { applyRetentionIfDue, type PruneOptions, type PruneReport, prune } from "./operations/prune.js";
import { listQueues, type Queue, setQueue } from "./operations/queues.js";
import { awaitReady } from "./operations/ready.js";
import { remove } from "./operations/remove.js";
import { type RepairReport, repair } from "./operations/repair.js";
import { type ReportOptions, report } from "./operations/report.js";
import { measure, type Resources } from "./operations/resources.js";
import { type RestartOptions, restart } from "./operations/restart.js";
import { planResume, type ResumeAllReport, type Resumption, resumeAll } from "./operations/resume.js";
import { type RunOptions, run } from "./operations/run.js";
import { type SignalReport, signal } from "./operations/signal.js";
import { type StopReport, stop } from "./operations/stop.js";
import { type TrackOptions, track } from "./operations/track.js";
import { type WaitOptions, wait } from "./operations/wait.js";
import { type WaitForOptions, type WaitResult, waitFor } from "./operations/wait-for.js";
import { policyRunner } from "./policies/apply.js";
import { applyStopWithOwner } from "./policies/owner.js";
import { needsDaemon } from "./policies/policy.js";
import { assessRef } from "./resolve.js";
import { type Session, toSession } from "./session.js";
import { type Watch, type WatchOptions, watch } from "./watch/watch.js";

/**
 * Every answer is derived from live evidence when it is asked for. A `ref` is an id, a unique id prefix, a name
 * (the newest session of that name) or an agent's own session id.
 */
export interface Monitor {
  /** The state folder. */
  readonly home: string;
  /** Resolves once the command runs, or is queued. If it cannot, rejects with the cause and keeps a `not-started` session. */
  run(options: RunOptions): Promise<Session>;
  /** The owner that `run` gives by default: the id of the agent session that this process runs within, if any. */
  defaultOwner(): string | null;
  /** Calls the option `ensureDaemon` if any of these jobs relies on a daemon, as `run` does: for jobs that already run. */
  ensureDaemonFor(jobs: readonly RunOptions[]): Promise<void>;
  /** Watches something that lifesign did not start. */
  track(options: TrackOptions): Promise<Session>;
  /** Shows the sessions in other tools' stores, read-only. They stay listed until their store proves them gone. */
  mirror(options?: MirrorOptions): Promise<MirrorReport>;
  /** Live and recently ended sessions. */
  list(filter?: ListFilter): Promise<Listing>;
  get(ref: string): Promise<Session>;
  /** As `get`, with the evidence for the verdict. */
  show(ref: string): Promise<Session & { evidence: EvidenceItem[] }>;
  log(ref: string, options?: LogOptions): Promise<Log>;
  /** Resolves when the session has ended. While its state is `unknown`, the wait goes on. */
  wait(ref: string, options?: WaitOptions): Promise<Session>;
  /** Waits for several sessions, or for a condition other than their end. */
  waitFor(refs: readonly string[], options?: WaitForOptions): Promise<WaitResult>;
  /** Resolves once a job's readiness checks pass. Rejects with a `NotReadyError` if it ends first or takes too long. */
  awaitReady(ref: string, options?: { signal?: AbortSignal }): Promise<Session>;
  /** Suspends each process of a session. */
  pause(ref: string): Promise<Session>;
  continue(ref: string): Promise<Session>;
  /** What the trees of live sessions use, by id: of these, or of all. It takes a fifth of a second. */
  resources(ids?: readonly string[]): Promise<Record<string, Resources>>;
  queues(): Promise<Queue[]>;
  setQueue(name: string, changes: { limit?: number; paused?: boolean }): Promise<Queue>;
  /**
   * Starts the queued jobs that are due, and begins health and memory checks. Call it after each change and again
   * within `againInMs`, as the daemon does. One monitor at a time may do so: from its first call until it closes.
   */
  applyPolicies(): Promise<{ againInMs: number }>;
  /**
   * Stores the results of jobs on Nomad and copies their logs, before Nomad collects them. Call it after each change
   * and again within `againInMs`, as the daemon does.
   */
  collectFromNomad(): Promise<{ againInMs: number }>;
  /** TERM, a grace, KILL and confirmation, for the whole tree. For a job it works even without the database. */
  stop(ref: string, options?: StopOptions): Promise<StopReport>;
  /** Signals the session's main process or, with `tree`, each of its processes. */
  signal(ref: string, signal: string | number, options?: { tree?: boolean }): Promise<SignalReport>;
  /** Stops a job if it lives, then starts it again as a new session, with its recorded folder and environment. */
  restart(ref: string, options?: RestartOptions): Promise<Session>;
  /** Forgets a session and deletes its log. A live job is refused, and an `unknown` session needs `force`. */
  remove(ref: string, options?: { force?: boolean }): Promise<Session>;
  /** Removes ended sessions and their logs. */
  prune(options?: PruneOptions): Promise<PruneReport>;
  /** Tells what a tool without an adapter is doing. The first report makes its session. */
  report(options: ReportOptions): Promise<Session>;
  /** Marks a finished turn as seen, so that `done` becomes `idle`. */
  acknowledge(ref: string): Promise<Session>;
  /** Counts the session as working until the process is proved gone, or the returned function is called. */
  registerActivity(ref: string, activity: { pid: number; label?: string }): Promise<() => void>;
  /** Focuses a session's pane: by default, of the one that has needed a person longest. */
  jump(ref?: string, options?: { env?: NodeJS.ProcessEnv }): Promise<JumpReport>;
  /** How to continue an ended session's conversation. It starts nothing. */
  planResume(ref: string, options?: { env?: NodeJS.ProcessEnv }): Promise<Resumption>;
  /** Reopens in tmux each conversation that was found killed or lost in the last day and not taken up again. */
  resumeAll(options?: { dryRun?: boolean; env?: NodeJS.ProcessEnv }): Promise<ResumeAllReport>;
  /** Stops each job that was started with `stopWithOwner` and whose owner has ended. */
  applyStopWithOwner(): Promise<StopReport[]>;
  /** Refuses this monitor's local starts in a scope, those under way included, until the returned function is called. */
  closeAdmission(scope?: Scope): () => void;
  /** The history of changes that readers have noticed, oldest first. */
  events(query?: EventQuery): SessionEvent[];
  /** The cursor of the latest event, or 0. */
  latestCursor(): number;
  /** Keeps looking, on file events and by a slow scan, so that changes enter the history as they happen. */
  watch(options?: WatchOptions): Promise<Watch>;
  /** Applies the retention limits as each start does: at most once a minute, and sparing results not yet read. */
  applyRetention(): Promise<void>;
  /** Opens what sends notifications. The daemon runs one, and a state folder must not have two. */
  openAnnouncer(options?: AnnouncerOptions): Promise<Announcer>;
  /** Sends a test to the channels in config.toml: one attempt each, without the outbox. */
  testNotifications(options?: TrialOptions): Promise<Trial[]>;
  diagnose(): Promise<Check[]>;
  /** Sets a damaged database aside, and rebuilds job records from the keepers' files. */
  repair(): Promise<RepairReport>;
  /** Jobs go on running. */
  close(): void;
}

export function openMonitor(options: MonitorOptions = {}): Monitor {
  known("retention", known("openMonitor", options).retention ?? {});
  const context = new Context(options);
  return {
    home: context.home,
    run: async (options) => run(context, known("run", options)),
    defaultOwner: () => callingAgent(context, process.env)?.id ?? null,
    async ensureDaemonFor(jobs) {
      if (jobs.some(needsDaemon)) await context.ensureDaemon?.();
    },
    track: async (options) => track(context, known("track", options)),
    mirror: async (options = {}) => mirror(context, known("mirror", options)),
    list: async (filter = {}) =>
      (checkFilter(known("list", filter)).on ? (await import("./nomad/list.js")).listCluster : list)(context, filter),
    get: async (ref) => toSession(await assessRef(context, ref)),
    async show(ref) {
      const assessment = await assessRef(context, ref);
      return { ...toSession(assessment), evidence: explain(context, assessment) };
    },
    log: async (ref, options = {}) => logOf(context, ref, known("log", options)),
    wait: async (ref, options = {}) => wait(context, ref, known("wait", options)),
    waitFor: async (refs, options = {}) => waitFor(context, refs, known("waitFor", options)),
    awaitReady: async (ref, options = {}) => awaitReady(context, ref, known("awaitReady", options)),
    pause: (ref) => setPaused(context, ref, true),
    continue: (ref) => setPaused(context, ref, false),
    resources: (ids) => measure(context, ids),
    queues: () => listQueues(context),
    setQueue: async (name, changes) => setQueue(context, name, known("setQueue", changes)),
    applyPolicies: policyRunner(context),
    collectFromNomad: () => collectFromNomad(context),
    stop: async (ref, options = {}) => stop(context, ref, known("stop", options)),
    signal: async (ref, name, options = {}) => signal(context, ref, name, known("signal", options).tree ?? false),
    restart: async (ref, options = {}) => restart(context, ref, known("restart", options)),
    remove: async (ref, options = {}) => remove(context, ref, known("remove", options).force ?? false),
    prune: async (options = {}) => prune(context, known("prune", options)),
    report: async (options) => report(context, known("report", options)),
    acknowledge: (ref) => acknowledge(context, ref),
    registerActivity: async (ref, activity) => registerActivity(context, ref, known("registerActivity", activity)),
    jump: async (ref, options = {}) => jump(context, ref, known("jump", options).env ?? process.env),
    planResume: async (ref, options = {}) => planResume(context, ref, known("planResume", options).env ?? process.env),
    resumeAll: async (options = {}) => resumeAll(context, known("resumeAll", options)),
    applyStopWithOwner: () => applyStopWithOwner(context),
    closeAdmission: (scope) => context.supervisor.closeAdmission(scope),
    events: (query = {}) => readEvents(context, known("events", query)),
    latestCursor: () => context.store.events.latestCursor(),
    watch: async (options = {}) => watch(context, known("watch", options)),
    applyRetention: () => applyRetentionIfDue(context),
    // The channels are loaded on demand, so that hooks and other commands do without them.
    openAnnouncer: async (options = {}) =>
      (await import("./notifications/announcer.js")).openAnnouncer(context, known("openAnnouncer", options)),
    testNotifications: async (options = {}) =>
      (await import("./notifications/trial.js")).testNotifications(context, known("testNotifications", options)),
    diagnose: () => diagnose(context),
    repair: () => repair(context),
    close: () => context.close(),
  };
}

import type { Log } from "@lifesign/logs";
import type { Scope, StopOptions, TerminalSize } from "@lifesign/supervisor";
import type { AttachOptions, Input, Screen } from "@lifesign/terminal";
import type { FollowScreen, LogOptions } from "./core/backend.js";
import type { Check } from "./core/diagnosis.js";
import type { EventQuery, SessionEvent } from "./core/events.js";
import type { ListFilter, Listing } from "./core/list-filter.js";
import type { JobScope } from "./core/queue-name.js";
import type { RunOptions } from "./core/run-options.js";
import type { Session } from "./core/session.js";
import type { TokenUsage } from "./core/token-usage.js";
import type { RepairReport } from "./doctor/repair.js";
import type { Announcer, AnnouncerOptions } from "./notifications/announcer.js";
import type { Trial, TrialOptions } from "./notifications/test-channels.js";
import type { JumpReport } from "./operations/jump.js";
import type { MergedItem, MergeOptions } from "./operations/merge/merge-logs.js";
import type { LogSelection } from "./operations/merge/selection.js";
import type { MirrorOptions, MirrorReport } from "./operations/mirror.js";
import type { PortHolder } from "./operations/port-holder.js";
import type { PruneOptions, PruneReport } from "./operations/prune.js";
import type { Queue } from "./operations/queues.js";
import type { ReportOptions } from "./operations/report.js";
import type { Resources } from "./operations/resources.js";
import type { RestartOptions } from "./operations/restart.js";
import type { RestartReport } from "./operations/restart-failures.js";
import type { ResumeAllReport, Resumption } from "./operations/resume.js";
import type { AnswerOptions } from "./operations/send/send.js";
import type { EvidenceItem } from "./operations/show.js";
import type { SignalReport } from "./operations/signal.js";
import type { StopReport } from "./operations/stop.js";
import type { StopAllOptions, StopAllReport } from "./operations/stop-all.js";
import type { AttachReport } from "./operations/terminal.js";
import type { UsageQuery, UsageReport } from "./operations/token-usage.js";
import type { TrackOptions } from "./operations/track.js";
import type { WaitOptions } from "./operations/wait.js";
import type { WaitForOptions, WaitResult } from "./operations/wait-for.js";
import type { QueueWaitOptions, QueueWaitResult } from "./operations/wait-for-queue.js";
import type { Watch, WatchOptions } from "./watch/watch.js";

/**
 * Every answer is derived from live evidence when it is asked for. A `ref` is an id, a name, an agent's own session
 * id or a unique id prefix, of at least four characters if the session is to be changed. A name means a session of the
 * `caller`'s project first, then a live one, and then the newest. A ref that is nobody's name may be the title, folder
 * name, branch or pane id of exactly one live agent.
 */
export interface Monitor {
  /** The state folder. */
  readonly home: string;
  /** Resolves once the command runs, or is queued. If it cannot, rejects with the cause and keeps a `not-started` session. */
  run(options: RunOptions): Promise<Session>;
  /**
   * The owner that `run` gives by default: the id of the agent session that this process runs within, if any.
   * `conversationId` chooses among the sessions of a server that has several.
   */
  defaultOwner(conversationId?: string): string | null;
  /** Calls the option `ensureDaemon` if any of these jobs relies on a daemon, as `run` does. It is for jobs that are running already. */
  ensureDaemonFor(jobs: readonly RunOptions[]): Promise<void>;
  /** The port that `port: "auto"` would give the job with each key: its last one if that can be kept. It reserves none. */
  choosePorts(keys: readonly string[]): Promise<number[]>;
  /** What listens on this TCP port. Undefined if nothing does. */
  portHolder(port: number): Promise<PortHolder | undefined>;
  /** Watches something that lifesign did not start. */
  track(options: TrackOptions): Promise<Session>;
  /** Shows the sessions in other tools' stores, read-only. They stay listed until their store proves them gone. */
  mirror(options?: MirrorOptions): Promise<MirrorReport>;
  /** Live and recently ended sessions. */
  list(filter?: ListFilter): Promise<Listing>;
  /** With `toChange`, the ref must be as clear as for `stop`: for a caller that looks first and then acts by id. */
  get(ref: string, options?: { toChange?: boolean }): Promise<Session>;
  /** As `get`, with the evidence for the verdict and with an agent's use of tokens. */
  show(ref: string): Promise<Session & TokenUsage & { evidence: EvidenceItem[] }>;
  /** For an attempt that has not run, and so has no output: the one before it, if that is still kept. */
  previousAttempt(session: Pick<Session, "startedAt" | "restartOf">): Promise<Session | undefined>;
  /** A job's output, a tracked file, or an agent's conversation from its own transcript. */
  log(ref: string, options?: LogOptions): Promise<Log>;
  /** Types into a job's terminal, or writes to its open input. Resolves once that has taken all of it. */
  send(ref: string, input: Input, options?: AnswerOptions): Promise<{ id: string }>;
  resize(ref: string, size: TerminalSize): Promise<{ id: string }>;
  /** Gives the function that follows a job's terminal, as bytes for an emulator of your own. */
  followScreen(ref: string): Promise<FollowScreen>;
  /** The screen of a job's terminal, as it is now or as the job left it. */
  screen(ref: string): Promise<Screen & { id: string }>;
  /** Connects a terminal, by default this process's own, to a job's. For a queued job it waits for the start. */
  attach(ref: string, options?: AttachOptions): Promise<AttachReport>;
  /** Resolves when the session has ended. While its state is `unknown`, the wait goes on. */
  wait(ref: string, options?: WaitOptions): Promise<Session>;
  /** Waits for several sessions, or for a condition other than their end. */
  waitFor(refs: readonly string[], options?: WaitForOptions): Promise<WaitResult>;
  /** Resolves once a job's readiness checks pass. Rejects with a `NotReadyError` if it ends first or takes too long. */
  awaitReady(ref: string, options?: { signal?: AbortSignal }): Promise<Session>;
  /** Whether the job with this id has any checks that `awaitReady` would wait for. */
  hasReadinessChecks(id: string): boolean;
  /** Suspends each process of a session. */
  pause(ref: string): Promise<Session>;
  continue(ref: string): Promise<Session>;
  /** What the trees of live sessions use, by id: of these, or of all. It takes a fifth of a second. */
  resources(ids?: readonly string[]): Promise<Record<string, Resources>>;
  /** Adds the model, tokens and cost of each session's conversation. It reads what the transcripts have gained. */
  withTokenUsage<Given extends Pick<Session, "id">>(sessions: readonly Given[]): Promise<(Given & TokenUsage)[]>;
  /** The tokens and cost of all conversations in the agents' stores, by day, project and agent. */
  usage(query?: UsageQuery): Promise<UsageReport>;
  queues(): Promise<Queue[]>;
  /** Queues one job for each item, all or none. The item replaces each `{}` in the command, or else ends it. */
  runEach(items: readonly string[], options: RunOptions & { queue: string }): Promise<Session[]>;
  /** Resolves once no job of a queue runs or waits, with its totals and its open failures. */
  waitForQueue(name: string, options?: QueueWaitOptions): Promise<QueueWaitResult>;
  /** Restarts each open failure in a scope once, oldest first. A job of a queue waits for its turn again. */
  restartFailures(scope?: JobScope, options?: Pick<RestartOptions, "env">): Promise<RestartReport>;
  /** Passes on the output of several sessions: what they have written merged by time, and the rest as it comes. */
  mergeLogs(
    selection: LogSelection,
    onOutput: (batch: MergedItem[]) => void | Promise<void>,
    options?: MergeOptions,
  ): Promise<void>;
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
  /** Stops every job in a scope that has not ended, queued ones first. It leaves agents and tracked sessions alone. */
  stopAll(scope: JobScope, options?: StopAllOptions): Promise<StopAllReport>;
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
  /** Closes a job's open failure, or marks an agent's finished turn as seen, so that `done` becomes `idle`. */
  acknowledge(ref: string): Promise<Session>;
  /** Gives an agent or a tracked session a name, which no other live session may have. */
  rename(ref: string, name: string): Promise<Session>;
  /** Closes every open failure of a project, of an owner or of all, and gives those sessions. */
  acknowledgeFailures(scope?: Scope): Promise<Session[]>;
  /** Counts the session as working until the process is proved gone, or the returned function is called. */
  registerActivity(ref: string, activity: { pid: number; label?: string }): Promise<() => void>;
  /** Focuses a session's pane: by default, of the one that has needed a person longest. */
  jump(ref?: string, options?: { env?: NodeJS.ProcessEnv }): Promise<JumpReport>;
  /** How to continue an ended session's conversation. It starts nothing. */
  planResume(ref: string, options?: { env?: NodeJS.ProcessEnv }): Promise<Resumption>;
  /** Continues an ended session's conversation in a new job that has a terminal, and gives that job. */
  resumeAsJob(ref: string, options?: { env?: NodeJS.ProcessEnv }): Promise<Session>;
  /**
   * Reopens each conversation that was found killed or lost in the last day and not taken up again: in tmux or, with
   * `tty`, as a job that has a terminal.
   */
  resumeAll(options?: { dryRun?: boolean; tty?: boolean; env?: NodeJS.ProcessEnv }): Promise<ResumeAllReport>;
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
  /** Opens the sender of notifications. The daemon runs one, and a state folder must not have two. */
  openAnnouncer(options?: AnnouncerOptions): Promise<Announcer>;
  /** Sends a test to the channels in config.toml: one attempt each, without the outbox. */
  testNotifications(options?: TrialOptions): Promise<Trial[]>;
  diagnose(): Promise<Check[]>;
  /** Sets a damaged database aside, and rebuilds job records from the keepers' files. */
  repair(): Promise<RepairReport>;
  /** Jobs go on running. */
  close(): void;
}

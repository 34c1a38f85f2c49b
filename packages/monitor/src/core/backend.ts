import type { Log } from "@lifesign/logs";
import type { Identity, Tree } from "@lifesign/probe";
import type { Plan, StopCause } from "@lifesign/reconcile";
import type { NewSession, SessionRecord, Store } from "@lifesign/store";
import type { StartOptions, StopOptions, StopResult, TerminalSize } from "@lifesign/supervisor";
import type { AttachEnd, AttachOptions, Input, Screen, ScreenEvent, SendOptions } from "@lifesign/terminal";
import type { PrintedConversation } from "./details.js";
import type { Diagnosis } from "./diagnosis.js";
import type { BackendEvidence, CallerKnowledge, Fact, Gathered } from "./evidence.js";
import type { ListFilter, Listing } from "./list-filter.js";
import type { Policy } from "./policy.js";
import type { RunOptions } from "./run-options.js";
import type { BackendFields, Leftover } from "./session.js";

export interface LogOptions {
  /** Called during a read if the local copy of a remote job's log may lack some output. `why` is a clause. */
  onIncomplete?: (why: string) => void;
  /** For an agent that runs as a job: its conversation, in place of the job's output. */
  conversation?: boolean;
}

/** The things that can be asked of some sessions and not of others. */
export type Action = "signal" | "pause" | "continue" | "restart";

/** Each call paints the screen anew, and then follows it until the terminal is gone or the signal aborts. */
export type FollowScreen = (options?: { signal?: AbortSignal }) => AsyncIterable<ScreenEvent>;

/** The answer to a stop, and what the assessment that follows it must be told. */
export interface StopAnswer {
  result: StopResult;
  knowledge?: CallerKnowledge;
  /** How many processes it ended that the session had left behind. */
  leftoversStopped?: number;
}

/** What a backend offers if its sessions can have a terminal or an open input. Each call refuses one that has not. */
export interface TerminalBackend {
  send(record: SessionRecord, input: Input, options: SendOptions): Promise<void>;
  screen(record: SessionRecord): Promise<Screen>;
  attach(record: SessionRecord, options: AttachOptions): Promise<AttachEnd>;
  resize?(record: SessionRecord, size: TerminalSize): Promise<void>;
  /** Refuses at once if there is no terminal to follow. Otherwise gives the function that follows it. */
  follow?(record: SessionRecord): Promise<FollowScreen>;
}

/** All that differs from one kind of session to another. Operations ask these, and never work out the kind. */
export interface Backend {
  /** Whether this record is one of its sessions. Backends are asked in the order of `Backends.all`. */
  owns(record: SessionRecord): boolean;
  /** Whether lifesign runs this session, and does not merely watch it. Its record may then not be removed while it lives. */
  runs?(record: SessionRecord): boolean;
  /** The evidence for each of these live sessions, in order. It only reads. */
  gather(records: readonly SessionRecord[], now: number): BackendEvidence[] | Promise<BackendEvidence[]>;
  /** Makes the changes that `gather` planned, once the verdict is saved. Gives the record as it then is. */
  apply?(record: SessionRecord, evidence: Gathered): Promise<SessionRecord>;
  /** Queues the next attempt, in the transaction that stores the end. Gives the ended record and any new one. */
  queueNextAttempt?(ended: SessionRecord, next: NonNullable<Plan["restart"]>): SessionRecord[];
  /** Starts a queued job whose turn has come, if no keeper is to. Gives what the next assessment cannot find out. */
  launch?(record: SessionRecord): Promise<CallerKnowledge>;
  /** How to start the job again, if no keeper is to. `env` is to replace its environment. */
  prepareRestart?(record: SessionRecord, env: StartOptions["env"]): Promise<PreparedRestart>;
  /** The fields of the session that only this backend knows. */
  describe?(record: SessionRecord): BackendFields;
  explain(record: SessionRecord, evidence: Gathered): Fact[];

  /** Why it cannot do this to the session, as a sentence. Undefined if it can. */
  refusal(record: SessionRecord, action: Action): string | undefined;
  /** Also called for a session that has ended. `cause` is set if a policy and not a person asks. */
  stop(record: SessionRecord, options: Omit<StopOptions, "owner">, cause?: StopCause): Promise<StopAnswer>;
  /** Nothing but its record keeps it going, so an assessment with `CANCELLED` stops it. Many can be stopped at once so. */
  isCancellable?(record: SessionRecord): boolean;
  /** The session's processes on this machine. */
  processes(record: SessionRecord): Tree;
  /** The processes that an ended session has left running. */
  leftovers?(record: SessionRecord): Leftover[];
  /** The processes that a signal is meant for, where those are not simply its main process or its tree. */
  recipients?(record: SessionRecord, wholeTree: boolean, signal: NodeJS.Signals): Identity[] | undefined;
  /** Sends a signal to a session whose processes are on another machine, and gives that machine's name. */
  signalRemotely?(record: SessionRecord, signal: NodeJS.Signals, wholeTree: boolean): Promise<string>;
  /** Records that lifesign is about to send a signal. Gives a function that takes that back. */
  noteSignal?(record: SessionRecord, signal: NodeJS.Signals): () => void;
  log(record: SessionRecord, options: LogOptions): Log | Promise<Log>;
  /** The log as it is on this machine's disk, if lifesign wrote it. Opening it fetches nothing. */
  storedLog?(record: SessionRecord): Log;
  readonly terminal?: TerminalBackend;
  /** Its log is another program's file, which may not exist yet. */
  readonly logMayComeLater?: boolean;
  /** Resolves when it is worth assessing the live session again. */
  waitForChange(record: SessionRecord, evidence: Gathered, signal: AbortSignal): Promise<unknown>;
  /** Deletes the session's files. The caller removes its record. */
  erase?(record: SessionRecord): void | Promise<void>;

  /** Searches an ended session's output for agents' conversations. Undefined if it has no output to search. */
  findConversations?(record: SessionRecord): Promise<PrintedConversation[]> | undefined;
  /** The command that continues the session, if the tool that it ran resumes conversations itself. */
  resumeCommand?(record: SessionRecord, printed: PrintedConversation[]): string[] | undefined;
  /** Whether an ending that reads as a failure may have been a kill. */
  mayHaveBeenKilled?(record: SessionRecord): boolean;
  /** The session stands for a row in another tool's store, and that tool decides when it is removed or resumed. */
  isMirror?(record: SessionRecord): boolean;
  /** Gathering the session's evidence asks another program, which may be slow or hang. */
  isRemote?(record: SessionRecord): boolean;
  /** A folder in which a file event announces each change of the session, other than a kill or a pause. */
  eventFolder?(record: SessionRecord): string | undefined;
  /** A sentence on what this live session goes without while no daemon runs. */
  warningWithoutDaemon?(record: SessionRecord): string | undefined;

  /** Stores what has been reported and is not in the database yet. Gives a warning if some of it must wait. */
  catchUp?(): string | undefined;
  /** These records, of any backend, with what the last `catchUp` could not store. */
  withUnstored?(records: SessionRecord[]): SessionRecord[];
  /** Makes records for running sessions that nothing has reported. Gives a warning if some could not be stored. */
  discover?(): Promise<string | undefined>;
  /** Looks elsewhere for a ref that no session here has, and makes a record if it is found. */
  adopt?(ref: string): Promise<void>;
  /** Its sessions that have files and no record in this store. */
  findLost?(store: Store): LostSession[];
}

/** A session whose record can be made again from its files. */
export interface LostSession {
  id: string;
  /** Call it under the store's write lock. Gives false if the session turns out to be gone, or its files useless. */
  restore(): boolean;
}

/** Stores a new job's record, and claims its name. If it throws, the job must not start. */
export type RecordJob = (fields: NewSession) => SessionRecord;

/** A backend that runs jobs. */
export interface JobBackend extends Backend {
  /** Calls `recordJob` before anything runs, and gives the job's id. `asked` has the options as the caller gave them. */
  start(job: StartOptions, recordJob: RecordJob, asked?: RunOptions): Promise<string>;
}

/** A job's next attempt, and what starts it. */
export interface PreparedRestart {
  backend: Pick<JobBackend, "start">;
  job: StartOptions;
  policy: Policy;
}

/** A backend that runs jobs on other machines. */
export interface ClusterBackend extends JobBackend {
  /** Queues all of these jobs in their order, or none. */
  enqueueAll(jobs: readonly StartOptions[], recordJob: RecordJob, asked: RunOptions): Promise<SessionRecord[]>;
  /** All of lifesign's jobs in the cluster, whoever submitted them. */
  list(filter: ListFilter): Promise<Listing>;
  /** Stores results and downloads logs, before the cluster forgets them. */
  collect(): Promise<{ againInMs: number }>;
  diagnose(): Promise<Diagnosis>;
}

export interface Backends {
  readonly all: readonly Backend[];
  of(record: SessionRecord): Backend;
  /** The backend that starts a job with these options. */
  forStart(options: Pick<RunOptions, "on" | "queue" | "after"> & { notBefore?: number }): JobBackend;
  /** By the name that the option `on` gives. */
  readonly clusters: Record<NonNullable<RunOptions["on"]>, ClusterBackend>;
}

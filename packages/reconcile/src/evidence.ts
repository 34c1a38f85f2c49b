import type { AgentStatus, Question } from "./agent/status.js";
import type { Identity, Outcome } from "./record.js";
import type { Schedule } from "./schedule.js";
import type { StopCause } from "./stop-cause.js";

/** An answer from `@lifesign/probe`, or from any probe with three answers. */
export type Liveness =
  | { verdict: "alive"; paused: boolean; verified: boolean }
  | { verdict: "gone"; proof: "no-such-process" | "zombie" | "pid-reused" | "rebooted" }
  | { verdict: "unknown"; detail: string };

/** What a job's keeper saw. */
export interface KeeperReport {
  process: Identity | null;
  startedAt: number | null;
  startError: { step: "record" | "cwd" | "exec"; cause: string } | null;
  stop: { cause: "request" | "timeout" | "leftovers" | "keeper-signal" } | null;
  exit: { code: number | null; signal: string | null } | null;
  endedAt: number | null;
  oomKills: number | null;
  outputHeldOpen: boolean;
  /** The conditions that the command could not be given, such as `nice` or `limit.nofile`. */
  unrestored?: readonly string[];
  /** A signal from outside ended the processes that the job kept after its command had exited. */
  leftoverKilled?: { signal: string };
}

/** An observation from `@lifesign/supervisor` fits. */
export interface JobEvidence {
  report: KeeperReport | null;
  noReport: { cause: "not-written" | "folder-missing" | "damaged" | "unreadable"; detail: string } | null;
  keeper: Liveness;
  process: Liveness | null;
  /** The job's processes, looked up once its keeper is gone. */
  tree:
    | { verdict: "listed"; members: readonly unknown[]; doubtful: readonly unknown[] }
    | { verdict: "unknown"; detail: string }
    | null;
  stopRequested: boolean;
  /** Set if the kernel shows it blocked reading its terminal. `offset` is how much it had written by then. */
  waiting?: { since: number; offset: number } | null;
  /** The `offset` of the last wait that a person acknowledged. */
  acknowledgedOffset?: number;
  /** The command is a shell line, so its code is that of the line's last command. */
  shell?: boolean;
  /** On Windows: its keeper could not leave the Job Object of the app that started it. */
  confined?: boolean;
  /** Signals that a user had lifesign send to it. */
  signalsSent?: readonly string[];
  /** Its shell's exit code stands for this signal, which a user had lifesign send to the shell's command. */
  signalSentToCommand?: string;
  /** Why it was asked to stop, if a policy and not a person asked. */
  stopCause?: StopCause;
  /** The same as a `stopCause` of the type "over-memory". */
  overMemory?: { usedBytes: number; limitBytes: number };
  /** The same as a `stopCause` of the type "owner-ended". */
  ownerEnded?: boolean;
}

export function stopCauseOf({ stopCause, overMemory, ownerEnded }: JobEvidence): StopCause | undefined {
  if (stopCause) return stopCause;
  if (overMemory) return { type: "over-memory", ...overMemory };
  return ownerEnded ? { type: "owner-ended" } : undefined;
}

/** What a queued job waits for. */
export interface QueueEvidence {
  /** Its queue, if it is in one. */
  name: string | null;
  /** `unknown` if the queue's settings cannot be read. That holds the job back too. */
  paused: boolean | "unknown";
  /** The sessions that must succeed first. The outcome of one that has not ended is null. */
  after: readonly { id: string; outcome: Outcome | "removed" | null }[];
  notBefore: number | null;
  /** A change to its watched files starts it, even before `notBefore`. Without that time, nothing else does. */
  awaitsChange?: boolean;
  /** `notBefore` is a time of its schedule. */
  scheduled?: boolean;
  /** Why a policy calls its start off. Set with a confirmed `stop`. */
  stopCause?: StopCause;
  /** The name of a service that it waits for after a reboot. */
  heldFor?: string;
  /** Set if it is a restart by policy. */
  restart?: { count: number; max: number };
  /** A process, such as the daemon, is applying the policies, and so will start it. */
  attended: boolean;
  /** Starting it means submitting it to Nomad. */
  forNomad?: boolean;
  /** Why the last try to start it failed, as a clause, if it is to be tried again. */
  setback?: string;
  /** A sentence, if it turned out that it can never be started. */
  failure?: string;
}

export interface RestartPolicy {
  policy: "on-failure" | "always";
  /** How many restarts in a row there may be, and how many led to this run. */
  max: number;
  count: number;
  /** The wait before the first. It doubles each time, up to a minute. */
  delayMs: number;
}

/** What gives a job another run, apart from a restart policy. Set, even if empty, for a job that is restarted when unhealthy. */
export interface Repetition {
  schedule?: Schedule;
  /** Set if it runs again when files change. */
  watch?: { isFirstAttempt: boolean };
}

/** What a coding agent says of itself. */
export interface AgentEvidence {
  status: AgentStatus;
  /** The agent's own process, where that is not the session's: an agent within a job. */
  process?: Liveness;
  /** What its transcript or status file showed last. */
  observed?: { type: "working" | "waiting" | "done" | "interrupted" | "idle"; at: number; source: string };
  /** With an observed `done`: when the turn ended, if that was earlier. */
  turnEndedAt?: number;
  /** With an observed `done`: the error in which the turn ended. */
  failure?: string;
  /** The open request that its files show. */
  question?: Question;
  /** The latest answer in its transcript. */
  lastMessage?: { text: string; at: number };
  /** When its transcript last grew. */
  lastWriteAt?: number;
}

/** A process that was registered as working on a session's behalf. */
export interface ActivityEvidence {
  id: number;
  label: string | null;
  startedAt: number;
  process: Liveness;
}

/** What tmux, Docker or another source says of work that it runs. A sighting from `@lifesign/sources` fits. */
export type SourceEvidence = {
  /** A clause. */
  detail: string;
  /** Set if the source has never had it: the time since which it has been expected to appear. */
  awaitedSince?: number;
  /** Another tool's record that it has finished. A provisional one holds only once the work is gone. */
  status?: { word: string; exitCode: number | null; endedAt: number | null; orderly?: boolean; provisional?: boolean };
  stopRequested?: boolean;
  oomKilled?: boolean;
} & (
  | { verdict: "present"; state?: "starting" | "paused"; activity?: "working" | "waiting" | "done" }
  | { verdict: "exited"; exitCode: number | null; signal?: string | null; endedAt?: number | null }
  | { verdict: "absent" }
  | { verdict: "unknown" }
);

/** What Nomad says of a job. A sighting from `@lifesign/nomad` fits. Each `detail` is a clause. */
export type NomadEvidence = {
  node: string | null;
  /** Since when it has been expected, if Nomad has never confirmed that it has the job. */
  awaitedSince?: number;
  /** Set if Nomad follows this run with another: a restart, or a launch of its schedule, which is due at `dueAt`. */
  next?: { type: "restart" | "launch"; dueAt?: number };
  /** Nomad has restarted it as often as it may. */
  gaveUp?: boolean;
} & (
  | { verdict: "present"; state: "queued" | "starting" | "running" | "stopping"; detail: string }
  | {
      verdict: "ended";
      ran: boolean;
      /** Null unless the node saw the command exit. */
      exit: { code: number | null; signal: string | null } | null;
      endedAt: number | null;
      stop: "request" | "nomad" | null;
      /** Whether its timeout ended it. "unproven": it may have, and its node no longer tells. */
      timeout?: "reached" | "unproven";
      /** It died of a signal that Nomad had been asked to send. */
      signalSent?: boolean;
      oomKilled: boolean;
      detail: string;
    }
  /** It may stand for several `runs` of a schedule. */
  | { verdict: "absent"; runs?: number }
  | { verdict: "unknown"; detail: string }
);

/** What was found out just now. Whatever is left out counts as not known. */
export interface Evidence {
  /** The time of looking, in epoch milliseconds. */
  now: number;
  /** For a session that has a keeper. */
  job?: JobEvidence;
  /** For a job on Nomad. */
  nomad?: NomadEvidence;
  /** For any other session: its process. */
  process?: Liveness;
  /** For such a session: a stop that some live process is carrying out, or has just confirmed. */
  stop?: "under-way" | "confirmed";
  /** For a session that a source watches, in place of `process`. */
  source?: SourceEvidence;
  /** The exit footer of this run, at the very end of its log. */
  footer?: { exitCode: number; endedAt: number };
  queue?: QueueEvidence;
  restart?: RestartPolicy;
  repetition?: Repetition;
  agent?: AgentEvidence;
  activities?: readonly ActivityEvidence[];
  /** The names of the stored details that bear on the verdict or the plan, and that could not be read. */
  unreadable?: readonly string[];
}

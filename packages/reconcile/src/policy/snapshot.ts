import type { QueueEvidence } from "../evidence.js";
import type { Outcome } from "../record.js";
import type { Schedule } from "../schedule.js";
import type { StopCause } from "../stop-cause.js";

/** A check that is repeated for as long as a job runs. */
export type CheckKind = "health" | "memory";

export interface FileChange {
  path: string;
  at: number;
}

/** The files whose change restarts a job. */
export interface WatchedFiles {
  /** When the job last began, or for a waiting job the attempt before it. It has seen every earlier change. */
  since: number;
  lastChange?: FileChange;
}

/** A job that has not ended, as the policies see it. */
export type PolicyJob = {
  id: string;
  queue: string | null;
  /** It is to be stopped with its owner, and that session is proved to have ended. */
  ownerEnded?: boolean;
  watch?: WatchedFiles;
} & (WaitingJob | BegunJob);

/** The latest attempt of a service that another needs. */
export type NeededService = { id: string; name: string } & (
  | { phase: "waiting" }
  /** `readyBy` is when it is no longer waited for, even if it is not ready. */
  | { phase: "begun"; isReady: boolean; readyBy: number }
  /** `mayComeBack`: it ran before the machine last started, and no policy has given it up. */
  | { phase: "ended"; outcome: Outcome; hasReadinessCheck: boolean; mayComeBack: boolean }
);

/** A job whose start has not begun. */
export interface WaitingJob extends Pick<QueueEvidence, "after" | "notBefore" | "awaitsChange"> {
  phase: "waiting";
  /** Of the jobs that are due in one queue, the highest goes first. The default is 0. */
  priority?: number;
  /** Set if it is a run that can be skipped or missed. */
  schedule?: Schedule;
  /** An earlier plan listed it as `seenDue`. */
  wasSeenDue?: boolean;
  /** Set if it is a service that last ran before the machine started: the services that it needs. */
  needsAfterReboot?: readonly NeededService[];
}

/** A job that may be running, even if that is not known. It holds a place in its queue. */
export interface BegunJob {
  phase: "begun";
  /** Null until its command is confirmed to have started. */
  startedAt: number | null;
  /** Set if it has health checks. `timeoutMs` is how long it may take to pass them for the first time. */
  health?: {
    hasBeenReady: boolean;
    timeoutMs: number;
    /** It is restarted once `failedChecks`, the latest in a row, reach this. */
    restartAfter?: number;
    failedChecks?: number;
  };
  /** Set if it has a memory limit. `usedBytes` is set if it has just been measured. */
  memory?: { limitBytes: number; usedBytes?: number };
  /** The checks that have been begun before, and how long it is until each is due again. */
  checks?: Partial<Record<CheckKind, { underWay: boolean; dueInMs: number }>>;
}

export interface QueueRules {
  /** How many of its jobs may run at once. */
  limit: number;
  paused: boolean;
}

/** All that the policies depend on, apart from the time. */
export interface PolicySnapshot {
  /** Oldest first, which is the order in which those of one priority start. */
  jobs: readonly PolicyJob[];
  /** The rules of each queue, by name. A queue that is missing here starts nothing. */
  queues: ReadonlyMap<string, QueueRules>;
}

/** What the policies call for now, as plain data. */
export interface PolicyPlan {
  /** The ids of the jobs to start, in order. */
  start: string[];
  stop: { id: string; cause: StopCause }[];
  /** The runs of a schedule that fell due and must wait for a queue or another session. Those are late, and not missed. */
  seenDue: string[];
  /** The ids of the ended services to give another attempt after a reboot. Absent when there are none. */
  revive?: string[];
  /** The services that wait after a reboot, each with the name of one that it needs. Absent when there are none. */
  hold?: { id: string; need: string }[];
  /** The checks to begin, each with the time until it is due again. */
  check: { id: string; kind: CheckKind; againInMs: number }[];
  /** When to plan again if nothing changes meanwhile, in epoch milliseconds. */
  wakeAt: number;
}

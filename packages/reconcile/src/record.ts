import type { ScheduledRun } from "./schedule.js";

export type State = "queued" | "starting" | "running" | "paused" | "stopping" | "ended" | "unknown";

export type Outcome = "succeeded" | "failed" | "killed" | "stopped" | "timed-out" | "not-started" | "closed" | "lost";

export type Activity = "working" | "waiting" | "done" | "idle" | "unknown";

/** How an agent's latest turn ended. */
export type TurnOutcome = "finished" | "failed" | "interrupted";

export interface Identity {
  host: string;
  boot: string | null;
  pidNamespace: string | null;
  pid: number;
  start: string | null;
}

/** How a session ended. Once stored, it is final. Times are in epoch milliseconds. */
export interface Ending {
  outcome: Outcome;
  exitCode: number | null;
  signal: string | null;
  /** Null when nobody saw it end. */
  endedAt: number | null;
  noticedAt: number;
  reason: string;
}

/** What is stored about a session. A record from `@lifesign/store` fits, and so may one of your own. */
export interface Stored {
  startedAt: number | null;
  process: Identity | null;
  /** The state last seen. It only decides whether a change is planned, never the verdict. */
  state: string | null;
  ending: Ending | null;
}

export interface Verdict {
  state: State;
  outcome: Outcome | null;
  exitCode: number | null;
  signal: string | null;
  endedAt: number | null;
  activity: Activity | null;
  activitySince: number | null;
  /** While an agent works: when it last gave any sign. How long it has been quiet says nothing of why. */
  quietSince: number | null;
  /** For a live agent: subagents and background tasks that it has not reported as finished. */
  outstanding: number | null;
  /** For an agent that is not in a turn: how its latest one ended. */
  turnOutcome?: TurnOutcome;
  /** One sentence: why this is believed. */
  reason: string;
  /** The name of the rule that decided, as in the table of verdicts. */
  rule: string;
}

/** What should change in the store, as plain data. */
export interface Plan {
  /** Fields to set on the record. Empty when there is nothing new. */
  set: Partial<Stored>;
  /** The ids of the activities whose processes are proved gone. Absent when there are none. */
  removeActivities?: number[];
  /** A queued job may start, as soon as its queue has room. */
  start?: true;
  /** With an ending: the next attempt is to be queued, or the restarts have reached their limit. */
  restart?: {
    count: number;
    notBefore: number;
    /** A change to its watched files starts it: `only` that, or that `too`, ahead of its time. */
    onChange?: "only" | "too";
    /** Its place in its schedule, if it is the schedule's next run and not a restart of the same one. */
    run?: ScheduledRun;
  };
  giveUp?: true;
}

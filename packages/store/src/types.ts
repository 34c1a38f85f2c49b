export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** What tells one process from every other, including a later one with the same PID. */
export interface Identity {
  host: string;
  boot: string | null;
  pidNamespace: string | null;
  pid: number;
  start: string | null;
}

export type SessionKind = "job" | "agent" | "tracked";

export type Outcome = "succeeded" | "failed" | "killed" | "stopped" | "timed-out" | "not-started" | "closed" | "lost";

/** How a session ended. Once stored, it never changes. */
export interface Ending {
  outcome: Outcome;
  exitCode: number | null;
  signal: string | null;
  /** Null when nobody saw when. */
  endedAt: number | null;
  noticedAt: number;
  reason: string;
}

/** A session as stored. It is live while it has no ending. Times are epoch milliseconds. */
export interface SessionRecord {
  id: string;
  /** Grows with every update. Pass it back to change or remove the session. */
  revision: number;
  kind: SessionKind;
  name: string | null;
  /** Another tool's id for the session. Not unique. */
  alias: string | null;
  /** Unique among live sessions. */
  key: string | null;
  command: string[] | null;
  cwd: string | null;
  project: string | null;
  owner: string | null;
  createdAt: number;
  startedAt: number | null;
  process: Identity | null;
  keeper: Identity | null;
  /** The last state seen, kept only so that changes enter the history. */
  state: string | null;
  stopRequest: { at: number; by: Identity } | null;
  ending: Ending | null;
  logBytes: number;
  droppedBytes: number | null;
  /** The caller's own facts, by topic. A change replaces only the topics that it names, and null removes one. */
  details: Record<string, Json>;
}

/** The fields of a session to create. Only `kind` is required. */
export type NewSession = Pick<SessionRecord, "kind"> & Partial<Omit<SessionRecord, "revision">>;

/** Fields that are absent or undefined stay as they are. */
export type SessionChanges = Partial<Omit<SessionRecord, "id" | "revision" | "createdAt">>;

/** Every condition that is given must hold. */
export interface SessionQuery {
  /** True for sessions without an ending, false for those with one. */
  live?: boolean;
  /** Live sessions, plus those whose ending was noticed at or after this time. */
  endedSince?: number;
  /** With `endedSince`: at most this many ended ones, those noticed last. */
  endedLimit?: number;
  /** Only the sessions with these ids. */
  ids?: readonly string[];
  /** Leaves out the sessions whose `state` is this. */
  exceptState?: string;
  kind?: SessionKind;
  project?: string;
  owner?: string;
  name?: string;
  alias?: string;
  key?: string;
  /** Only ended sessions with one of these outcomes. */
  outcomes?: readonly Outcome[];
  /** Only sessions whose `details` have none of these keys. */
  withoutDetails?: readonly string[];
  limit?: number;
  /** The id of the last session of the previous page. */
  before?: string;
}

/** Limits on the ended sessions that are kept. `Infinity` turns one off. */
export interface RetentionPolicy {
  maxAgeMs: number;
  maxCount: number;
  maxBytes: number;
}

/** A process that works on behalf of a session. */
export interface ActivityRecord {
  id: number;
  sessionId: string;
  process: Identity;
  label: string | null;
  startedAt: number;
}

export interface NewEvent {
  type: string;
  data?: Json;
}

/** One entry of the history. Cursors only grow, and none is used twice. */
export interface EventRecord {
  cursor: number;
  sessionId: string;
  at: number;
  type: string;
  data: Json;
}

/** Why the store refuses writes. */
export interface ReadOnly {
  cause: "requested" | "read-only" | "disk-full";
}

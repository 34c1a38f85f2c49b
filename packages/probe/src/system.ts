import type {
  ControllingTerminal,
  Description,
  Identity,
  Liveness,
  ProcessEntry,
  Scope,
  Unknown,
  Usage,
} from "./types.js";

/** A row of the process table. A start, on every system, is decimal text. */
export type Row = { verdict: "found"; entry: ProcessEntry; zombie: boolean };

/** What the process table says of one PID. `missing` is no proof of death, since tables hide things. */
export type Lookup = Row | { verdict: "missing" } | { verdict: "thread" } | Unknown;

/** `pids` names the processes that a lookup will be asked about. Without it, they may be any. */
export interface ProcessTable {
  /** Returns a lookup for one batch of processes, so that a system that must run a program runs it once. */
  reader(pids?: readonly number[]): (pid: number) => Lookup;
  /** Every visible process, by PID. */
  list(): Map<number, Row> | Unknown;
  /** Returns a lookup of `KEY=value` entries, for one batch of processes. */
  environments(pids?: readonly number[]): (pid: number) => string[] | undefined | Unknown;
  /** Returns a lookup of CPU time and memory, for one batch of processes. */
  usage(pids: readonly number[]): (pid: number) => Usage | undefined;
  /** Returns a lookup of listening TCP ports, for one batch of processes. */
  ports(pids: readonly number[], address?: string): (pid: number) => number[] | Unknown;
  describe(entry: ProcessEntry): Description;
  /** Far cheaper than `list` where a name can be read alone. */
  named(test: (name: string, pid: number) => boolean, skip?: ReadonlySet<number>): Row[];
  openFiles(pid: number): string[] | undefined;
  terminal(pid: number): ControllingTerminal | null | undefined;
  /** Answers all that `look` asks from one listing. Absent where asking about each process is as cheap. */
  atOneMoment?<T>(look: () => T): T;
  /** Absent where only a whole listing shows them. */
  childPids?(pid: number): number[] | undefined;
  /** Set where processes that have been checked are held, for a quicker check the next time. */
  held?: { checkAll(identities: readonly Identity[], check: (identity: Identity) => Liveness): Liveness[] };
  /** False where `child` cannot be the child of the process that now has its parent's PID. */
  canBeParent(parent: ProcessEntry, child: ProcessEntry): boolean;
}

/** What one operating system offers. */
export interface System {
  scope: Scope;
  hasPidNamespaces: boolean;
  /** Set where the system has no signals: these names stand for terminating a process, and others are refused. */
  signals?: readonly NodeJS.Signals[];
  /** Absent where signal 0 is the only evidence. */
  table?: ProcessTable;
  /** Why the system could not be asked for its scope. */
  failure?: Unknown;
  /** The host that older releases would record here, where that differs from the scope's. */
  formerHost?: string;
}

export function unknown(cause: Unknown["cause"], detail: string): Unknown {
  return { verdict: "unknown", cause, detail };
}

export type Env = Record<string, string>;
export type Failure = { error: string };

/** What runs in one set of namespaces. */
export type Task = { quick: boolean } & (
  | { kind: "setting" }
  | { kind: "row"; row: string }
  | { kind: "fault"; fault: string; tool: string }
);

export interface Setting {
  /** Of lifesign and each installed peer. */
  versions: Record<string, string>;
  keeper: string;
  hardware: string;
  load: number;
}

export type Series = { samples: number[] } | Failure;

/** One piece of work. The strings are keys of `series`, and a key that is absent is a peer that is not installed. */
export interface Line {
  work: string;
  unit: string;
  series: Record<string, Series>;
  /** Which series is judged. The default is "lifesign". */
  subject?: string;
  /** The highest ratio that meets the target, "ahead" for less than 1, or null to state the ratio alone. */
  targets: Record<string, number | "ahead" | null>;
  also?: string[];
}

export type Cell = { observed: string } | Failure;

/** What a tool tells its user about a job. */
export interface Report {
  state: "running" | "paused" | "ended" | "other" | "absent";
  /** The same in the tool's own terms. */
  words: string;
  exitCode?: number | null;
  killed?: boolean;
  droppedBytes?: number | null;
}

/** A job runner with a home of its own. A job is an executable file. */
export interface Tool {
  env: Env;
  /** The command that lists its jobs. */
  list: string[];
  logFolder: string;
  /** Gives the daemon's PID once it serves. */
  startDaemon(): Promise<number>;
  /** Starts a job from the command line, and gives its id. */
  start(file: string): Promise<string>;
  /** Starts copies of a job in the quickest way that the tool has. */
  startMany(file: string, count: number): Promise<void>;
  stop(id: string): Promise<unknown>;
  report(id: string): Promise<Report>;
  log(id: string): Promise<JobLog>;
}

/** A job with a terminal, and the command that attaches to it. */
export interface Viewer {
  command: string[];
  env: Env;
  /** Ends the job, and deletes what it has stored. */
  discard(): Promise<unknown>;
}

export interface JobLog {
  /** The command that prints its exact bytes. */
  print: string[];
  size(): number;
  /** Deletes it, so that writing it back to disk does not slow the next sample. */
  discard(): Promise<unknown>;
}

export interface Sizes {
  jobs: number;
  manyJobs: number;
  endedSessions: number;
  /** Lengths of a queue. The others are compared with the first. */
  backlogs: number[];
  chainLength: number;
  tasks: number;
  /** In MB of 1,000,000 bytes. */
  megabytes: { bulk: number; byLine: number; longLog: number; terminal: number; transcripts: number };
  idleSeconds: { settle: number; measure: number };
  rounds: { cheap: number; medium: number; costly: number };
}

export type Row = (sizes: Sizes) => Promise<Line[]>;

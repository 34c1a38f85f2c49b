import type { Identity, Probe } from "@lifesign/probe";

/** A thread that was asleep, and how often it had left the CPU by then. */
export interface Sleeper {
  id: number;
  switches: string;
}

/** An address by which to reach a socket. It serves until `release` is called. */
export interface SocketAddress {
  path: string;
  release(): void;
}

/** A keeper's end of its lifeline. It emits `data` when a caller wakes it. */
export interface Lifeline {
  on(event: "data", listener: () => void): unknown;
  destroy(): void;
}

export interface ContainedCheck {
  /** The native keeper's program. */
  keeper: string;
  line: string;
  cwd: string;
  env: Record<string, string>;
  nice: number;
  signal: AbortSignal;
}

/** All that the supervisor needs from an operating system and cannot get from the probe. */
export interface Platform {
  /** The keepers to try when none is forced, best first. */
  keepers: ("native" | "portable")[];
  /** False on Windows, which has no umask or resource limits either. */
  hasSignals: boolean;
  /** Whether a keeper can tell that its job is blocked reading its terminal. */
  seesTerminalWaits: boolean;
  /** Whether a keeper's children are its job's processes. On Windows, the hosts of its consoles are among them. */
  keeperHasOnlyJobChildren: boolean;
  /** A folder that a keeper can work in without keeping anyone from removing or ejecting it. */
  rootFolder: string;
  /** What each job's environment gets unless it has its own value. */
  requiredVariables(): NodeJS.ProcessEnv;
  /** Makes the lifeline of a keeper that runs in Node, and any other FIFOs. The function that it returns holds it. */
  makeLifeline(path: string, otherFifos: string[]): () => Lifeline;
  /** True if a keeper holds the lifeline at this path. If so, `message` is written to it. Never blocks. */
  reachLifeline(path: string, message?: string): boolean;
  /** The address of a socket in a folder of any length. */
  socketAddress(folder: string, name: string): SocketAddress;
  /** The errno with which a change to this folder would fail, if it would. */
  errnoOfFolder(folder: string): number | undefined;
  /** The errno with which this program would not be found or be refused, if it would. */
  errnoOfProgram(program: string, cwd: string, env: NodeJS.ProcessEnv): number | undefined;
  /** The file that counts the OOM kills of this process and its jobs, or null if there is none. */
  findOomCounter(): string | null;
  /** The processes that write to the pipes of this job's portable keeper. Empty where the system does not tell. */
  findPipeWriters(probe: Probe, id: string): Identity[];
  /** True if the thread has not run since. False where that cannot be told. */
  sleepsOn(sleeper: Sleeper): boolean;
  /** A zombie's start time, and the signal that ended it, or 0. Absent where only reaping it tells. */
  readZombie?(pid: number): { start: string | null; signal: number };
  /**
   * Whether the portable keeper's command gets FIFOs for its streams, and not Node's sockets. Linux cannot open a socket
   * as /dev/stderr. On macOS, Node would hear neither of a write that fills a FIFO nor of its end.
   */
  streamsAreFifos: boolean;
  /** A shell program that kills each process whose environment holds the text in $1. Empty where a shell cannot. */
  killMarkedScript: string;
  /**
   * Where a program gets its arguments as one line: the program's path, which is empty if it is not found, and that line.
   * Throws INVALID_OPTION if no line would pass them exactly.
   */
  commandLineFields?(command: readonly string[], cwd: string, env: NodeJS.ProcessEnv): string[];
  /** Runs a check's line so that all it starts ends with it, and gives its exit code. Absent where /bin/sh does that. */
  runContainedCheck?(check: ContainedCheck): Promise<number>;
}

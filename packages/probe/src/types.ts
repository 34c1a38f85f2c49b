/** The host, boot and PID namespace in which a PID is valid. Compare scopes only through a probe. */
export interface Scope {
  host: string;
  boot: string | null;
  pidNamespace: string | null;
}

/** `Scope`, under a name that tells it from the filter of that name in `@lifesign/supervisor`. */
export type PidScope = Scope;

/** Identifies one process, even after its PID is reused. Plain data: store it and check it later. */
export interface Identity extends Scope {
  pid: number;
  /** Raw start ticks on Linux, opaque elsewhere, null when unknown. */
  start: string | null;
}

/** `verified` is false when all that is known is that some process has the PID. */
export type Alive = { verdict: "alive"; paused: boolean; verified: boolean };

/** The process has ended, and this is the proof. */
export type Gone = { verdict: "gone"; proof: "no-such-process" | "zombie" | "pid-reused" | "rebooted" };

/** An answer, not an error: nothing may be ended or deleted on it. `detail` is a clause for a person. */
export type Unknown = {
  verdict: "unknown";
  cause: "other-namespace" | "other-host" | "hidden" | "probe-failed";
  detail: string;
};

/** Present, absent, or could not tell. */
export type Liveness = Alive | Gone | Unknown;

/** A process and its place among the others. */
export interface ProcessEntry {
  identity: Identity;
  parentPid: number;
  groupId: number;
  sessionId: number | null;
  name: string;
  paused: boolean;
}

/** What makes a process a member of a tree. The descendants of a member are members. */
export interface TreeQuery {
  /** Members while their identity holds. */
  roots: Identity[];
  /**
   * A session leader. All in its session are members if the leader is verified, alive or
   * as a zombie, or if another member is in that session. Otherwise those that started no earlier than the
   * leader are doubtful. If another process has the leader's PID, none is either.
   */
  session?: Identity;
  /** The caller has just reaped the leader itself, so the session counts as verified. */
  trustSession?: boolean;
  /** `KEY=value`: every process with exactly this entry in its environment is a member. */
  mark?: string;
  /** Asked only of would-be members. Leaves out the process and its descendants, however else they qualify. */
  exclude?: (entry: ProcessEntry) => boolean;
}

/** Zombies are never listed. A doubtful process may be a stranger: report it, do not signal it. */
export type Tree = { verdict: "listed"; members: ProcessEntry[]; doubtful: ProcessEntry[] } | Unknown;

/** Facts for display, never for identity. */
export interface Description {
  name: string;
  command: string[] | null;
  cwd: string | null;
  /** Milliseconds since the epoch, good to about a second. */
  startedAt: number | null;
}

/** `cpuMs` includes the children that it has reaped. Memory is proportional (PSS) on Linux, and the footprint on macOS. */
export interface Usage {
  cpuMs: number;
  memoryBytes: number;
}

/** The terminal of a process. Two processes share one if `device` is equal. */
export interface ControllingTerminal {
  device: string;
  /** A path by which to open it. There is one only if it is the process's standard input. */
  path: string | null;
  /** Whether it is the process's standard input. Null where the system does not say. */
  isInput: boolean | null;
  /** Whether the process is in the group that receives what is typed. */
  foreground: boolean;
}

/** Only `sent` means that a signal was sent. */
export type SignalResult = { verdict: "sent" } | { verdict: "denied" } | Gone | Unknown;

/** Asks the system about processes. Every method is synchronous. */
export interface Probe {
  readonly scope: Scope;
  /** The identity of the calling process. */
  self(): Identity;
  /** The identity of whichever process has this PID now. */
  identify(pid: number): (Alive & { identity: Identity }) | Gone | Unknown;
  check(identity: Identity): Liveness;
  /** Answers in the order asked, from one look at the system. */
  checkAll(identities: readonly Identity[]): Liveness[];
  /** Undefined unless the process is alive and verified. */
  describe(identity: Identity): Description | undefined;
  /** The environment that the process started with. Undefined unless it is alive, verified and readable. */
  environment(identity: Identity): Record<string, string> | undefined;
  /** In the order asked. Undefined unless the process is alive, verified and readable. */
  usage(identities: readonly Identity[]): (Usage | undefined)[];
  /**
   * The TCP ports that each process listens on, in the order asked. One that is gone has none. With an IP `address`,
   * only the ports on which a connection to that address reaches the process.
   */
  ports(identities: readonly Identity[], address?: string): (number[] | Unknown)[];
  /** The live processes whose name passes the test, other than those to `skip`. Empty if processes cannot be listed. */
  named(test: (name: string, pid: number) => boolean, skip?: ReadonlySet<number>): ProcessEntry[];
  /** The paths of its open files. Undefined unless the process is alive, verified and readable. */
  openFiles(identity: Identity): string[] | undefined;
  /** Its controlling terminal, or null if it has none. Undefined unless the process is alive, verified and readable. */
  terminal(identity: Identity): ControllingTerminal | null | undefined;
  /** Nearest first, from the parent of `pid` as far up as can be seen. */
  ancestors(pid: number): ProcessEntry[];
  /** A quick hint of whether `tree` has news. It may miss a child, and is undefined where only a listing would tell. */
  childPids?(identity: Identity): number[] | undefined;
  tree(query: TreeQuery): Tree;
  /** Checks the identity first. Never signals an unverified identity, or PID 1. */
  signal(identity: Identity, signal: NodeJS.Signals): SignalResult;
}

/** Runs a program and returns its standard output. Throws if it fails or takes longer than `timeout` ms. */
export type RunProgram = (
  program: string,
  args: string[],
  options: { env: Record<string, string>; timeout: number },
) => string;

/** All but `programDirectory` are stand-ins for the system, for tests. */
export interface ProbeOptions {
  /** Where this package's `dist/native` folder is, for an app that bundles it. LIFESIGN_PROBE_DIR sets it too. */
  programDirectory?: string;
  /**
   * Until it aborts, `checkAll` keeps a file open for each of up to 4,096 processes on Linux, which makes checking them
   * again several times quicker. The answers are the same.
   */
  holdUntil?: AbortSignal;
  procRoot?: string;
  platform?: NodeJS.Platform;
  kill?: typeof process.kill;
  /** Runs the probe's program, which Linux does not need. */
  run?: RunProgram;
}

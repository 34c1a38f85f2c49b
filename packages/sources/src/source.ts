import { validIdentitySchema } from "@lifesign/internal/identity";
import type { Identity, Probe } from "@lifesign/probe";
import * as z from "zod/mini";
import type { CallOptions, Environment, Unknown } from "./program.js";

/** One piece of work that a source can be asked about. Plain JSON. */
export interface Target {
  source: string;
  name: string;
  /** Where to ask, such as a socket. Fixed when the target is made, so that every reader asks in the same place. */
  server: string;
  /** The process that made the target. A server's address may mean something else outside its host and namespace. */
  origin: Identity;
  /** The `bound` of the latest sighting that had one. */
  bound?: unknown;
}

/** Another tool's record that the work has finished. It is a claim, and live evidence may outrank it. */
export interface FinishedStatus {
  /** The tool's own word. */
  word: string;
  exitCode: number | null;
  endedAt: number | null;
  /** The tool never records a code, and this is a normal end. */
  orderly?: boolean;
  /** Even with a code, it does not hold while the work is present. */
  provisional?: boolean;
}

/** What a source may know besides its verdict. Times are epoch milliseconds. */
export interface Facts {
  /** JSON that tells this work from a later one of the same name. Store it in the target. */
  bound?: unknown;
  /** The work is known to have started, so `absent` means that it ended and not that it is still starting. */
  began?: boolean;
  process?: Identity;
  startedAt?: number;
  command?: string[];
  cwd?: string;
  log?: string;
  status?: FinishedStatus;
  /** A person asked the other tool to stop it. */
  stopRequested?: boolean;
  /** Some process of it ran out of memory, which need not have ended it. */
  oomKilled?: boolean;
}

/**
 * What a source says of a target. Only `absent` and `exited` prove an end. `detail` is a clause for a person, such as
 * "tmux has no session web".
 */
export type Sighting = Facts & { detail: string } & (
    | { verdict: "present"; state?: "starting" | "paused"; activity?: "working" | "waiting" | "done" }
    | { verdict: "exited"; exitCode: number | null; signal?: string | null; endedAt?: number | null }
    | { verdict: "absent" }
    | { verdict: "unknown" }
  );

/** What a source is given for its work. `signal` aborts at the timeout. */
export interface SourceContext extends CallOptions {
  probe: Probe;
  /** For work that runs inside another source's. */
  sources: {
    target(source: string, name: string): Promise<Target | Unknown>;
    look(targets: Target[]): Promise<Sighting[]>;
    stop(target: Target, options: StopOptions): Promise<Unknown | undefined>;
  };
}

export interface StopOptions {
  /** How long the work gets between the request to end and being killed. */
  graceMs: number;
  /** Ends these processes and all their descendants. Without it, a multiplexer only hangs up on them. */
  endProcesses?(roots: Identity[]): Promise<void>;
}

/** A place where work runs. Only `name` and `look` are required. */
export interface Source {
  name: string;
  /** Its answers are about this machine's processes, so `absent` counts only where the target was made. */
  local?: boolean;
  /** Where to ask, from the caller's environment and the server that the caller named, if any. */
  locate?(env: Environment, given: string | undefined, context: SourceContext): string | Promise<string | Unknown>;
  /** One answer for each target, in order; all have the same `server`. If that cannot be asked, throw or say so once. */
  look(targets: Target[], context: SourceContext): Promise<Sighting[] | Unknown>;
  /** Ends the work, or says why not. The caller confirms with another look. */
  stop?(target: Target, context: SourceContext & StopOptions): Promise<Unknown | undefined>;
}

export const targetSchema = z.object({
  source: z.string(),
  name: z.string(),
  server: z.string(),
  origin: validIdentitySchema,
  bound: z.optional(z.unknown()),
});

export const absent = (detail: string) => ({ verdict: "absent", detail }) as const;

/** The status of work whose tool shows that it ended normally, and records neither a code nor a time. */
export const orderlyEnd = (word: string): FinishedStatus => ({ word, exitCode: null, endedAt: null, orderly: true });

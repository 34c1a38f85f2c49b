import type { Probe } from "@lifesign/probe";
import type { Sources } from "@lifesign/sources";
import type { RetentionPolicy, Store } from "@lifesign/store";
import type { Supervisor } from "@lifesign/supervisor";
import type { Backends } from "./backend.js";
import type { Caller } from "./caller.js";
import type { PolicyLock } from "./policy-lock.js";

/** Everything that an open monitor holds. A function declares the few that it uses, with `Parts`. */
export interface AllParts {
  /** The state folder. */
  readonly home: string;
  readonly databasePath: string;
  readonly env: Record<string, string | undefined>;
  readonly readOnly: boolean;
  readonly findAgents: boolean;
  readonly clusterFromSettings: boolean;
  /** File events may stand in for reading the files of a job that simply runs. */
  readonly watchesJobs: boolean;
  readonly retention: Partial<RetentionPolicy>;
  readonly probe: Probe;
  readonly supervisor: Supervisor;
  /** Reading this opens the database, so code that can do without it must not read it early. */
  readonly store: Store;
  readonly backends: Backends;
  readonly policyLock: PolicyLock;
  readonly ensureDaemon: (() => Promise<unknown>) | undefined;
  readonly caller: Caller | undefined;
  readonly keyForName: ((name: string) => string | undefined) | undefined;
  /** Loads `@lifesign/sources` on first use. */
  sources(): Promise<Sources>;
  /** Opens a separate connection to the database, without rebuilding lost records. The caller closes it. */
  openBareStore(): Store;
  closeStore(): void;
  /** A signal that aborts with the given one, or when the monitor closes. */
  until(signal?: AbortSignal): AbortSignal;
  /** Throws if the monitor is read-only. `action` completes "Cannot ...". */
  requireWritable(action: string): void;
}

export type Parts<Name extends keyof AllParts> = Pick<AllParts, Name>;

/** What it takes to assess a session. */
export type AssessParts = Parts<"store" | "probe" | "backends">;

/** What it takes to find the session that a ref means, and to assess it. */
export type ResolveParts = AssessParts & Parts<"caller" | "keyForName">;

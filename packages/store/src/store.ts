import { type Activities, activitiesIn } from "./activities.js";
import { findProblems } from "./check.js";
import { Access } from "./database/access.js";
import { resolveStorePath } from "./database/files.js";
import { fileError } from "./errors.js";
import { type Events, eventsIn } from "./events.js";
import { KnownRecords } from "./records/known-records.js";
import { acceptArgument, waitMs } from "./records/schemas.js";
import { type Sessions, sessionsIn } from "./sessions.js";
import type { ReadOnly } from "./types.js";

export interface StoreOptions {
  /** Refuse all writes. A missing file is then an empty store, and is not created. */
  readOnly?: boolean;
  /** How long to wait for another process's lock before `STORE_LOCKED`. 5000 by default. */
  busyTimeoutMs?: number;
  /** Closes the store when aborted. */
  signal?: AbortSignal;
  /** Gives the same object again for a session that has not changed, which is far quicker. Do not change such a record. */
  reuseRecords?: boolean;
  /** The clock, in epoch milliseconds. */
  now?: () => number;
}

/** An open store. Every call is synchronous, and atomic on its own. */
export interface Store {
  readonly sessions: Sessions;
  readonly activities: Activities;
  readonly events: Events;
  /** Why writes are refused, as of the last call; null if they are not. It clears once the obstacle has gone. */
  readonly readOnly: ReadOnly | null;
  /** Runs a synchronous function under the write lock: all of it is stored, or none. Transactions nest. */
  transaction<T>(work: () => T, options?: { busyTimeoutMs?: number }): T;
  /** Up to 100 integrity problems, or none. Reads the whole file. */
  check(): string[];
  close(): void;
}

const acceptWait = (value: number) => Math.ceil(acceptArgument(waitMs, value, "busyTimeoutMs"));

/** Opens the store in this file, creating or migrating it as needed. Where it cannot be written it is still read. */
export function openStore(file: string, options: StoreOptions = {}): Store {
  const { readOnly = false, busyTimeoutMs = 5000, signal, now = Date.now } = options;
  const path = resolveStorePath(file);
  if (signal?.aborted) throw fileError("STORE_CLOSED", path, "its signal was already aborted", signal.reason);
  const access = new Access({ path, readOnly, busyTimeoutMs: acceptWait(busyTimeoutMs) });
  const close = () => {
    signal?.removeEventListener("abort", close);
    access.close();
  };
  signal?.addEventListener("abort", close);
  return {
    sessions: sessionsIn(access, now, options.reuseRecords ? new KnownRecords() : undefined),
    activities: activitiesIn(access, now),
    events: eventsIn(access),
    get readOnly() {
      return access.readOnly;
    },
    transaction: (work, wait) => access.write(work, acceptWait(wait?.busyTimeoutMs ?? busyTimeoutMs)),
    check: () => findProblems(access),
    close,
  };
}

import type { NewSession, Store } from "@lifesign/store";
import type { LostSession } from "../../core/backend.js";
import type { Parts } from "../../core/parts.js";
import { listPending, recordOfPending } from "../job/pending.js";
import { hasKeeperFiles } from "../job/records.js";

/** A job that was cancelled has the same file as one that still waits, so none is queued again unasked. */
export function asNotStarted(record: NewSession): NewSession {
  const reason = "Its record was lost before it had started, so it is not run unless you restart it.";
  const result = { exitCode: null, signal: null, endedAt: null, noticedAt: Date.now() };
  return { ...record, state: "ended", ending: { outcome: "not-started", ...result, reason } };
}

/** The jobs that have a usable pending file, and neither a record nor a keeper's files. */
export function findLostQueuedJobs(parts: Parts<"home" | "supervisor">, store: Store): LostSession[] {
  // A reader without the write lock cannot tell these from jobs that are being queued at this moment.
  if (store.readOnly) return [];
  const restore = (id: string) => {
    const record = recordOfPending(parts, id);
    return Boolean(record && store.sessions.create(asNotStarted(record)));
  };
  return listPending(parts)
    .filter((id) => !store.sessions.get(id) && !hasKeeperFiles(parts.supervisor, id) && recordOfPending(parts, id))
    .map((id) => ({ id, restore: () => restore(id) }));
}

import { setTimeout as sleep } from "node:timers/promises";
import { isSystemError } from "@lifesign/internal/system-error";
import { LogError, openLog } from "@lifesign/logs";
import { NomadError } from "@lifesign/nomad";
import { isLocked, type Lock, type SessionRecord, StoreError, takeLock } from "@lifesign/store";
import { isUnwritable } from "../../core/errors.js";
import { logFacts } from "../../core/log-facts.js";
import type { Parts } from "../../core/parts.js";
import { updateSession } from "../../core/update-session.js";
import type { Clusters } from "./clusters.js";
import { placementDetails, placementOf, requirePlacement } from "./placement.js";
import { saveRecordCopy } from "./record-copies.js";

const LOCK_POLL_MS = 50;
const NEVER_FOUND = "Nomad collected the job before it was seen on a node";

async function lockWhenFree(path: string, signal: AbortSignal): Promise<Lock> {
  for (; ; await sleep(LOCK_POLL_MS, undefined, { signal })) {
    // Taking a lock that is held blocks the whole process for a moment, and asking does not.
    const lock = isLocked(path) ? undefined : takeLock(path);
    if (lock) return lock;
  }
}

/** Stores the size and losses of the copy in an ended job's record, and marks the job as fetched once the log is closed. */
async function recordDownload(
  parts: Parts<"home" | "store">,
  clusters: Clusters,
  id: string,
  closed: boolean,
  why: string | null,
): Promise<string | undefined> {
  const { files } = clusters;
  const record = parts.store.sessions.get(id);
  const placement = record && placementOf(record);
  // It was removed during the copy, which may have made its folder again.
  if (!record && !files.isUnfetched(id)) files.erase(id);
  if (!record?.ending || !placement) return why ?? undefined;
  const cutShort = why ?? (record.ending.outcome === "lost" && !placement.allocationId ? NEVER_FOUND : undefined);
  const { diskBytes: logBytes = 0, droppedBytes: counted = null } = logFacts(openLog(files.log(id)), true) ?? {};
  const droppedBytes = cutShort ? null : counted;
  try {
    if (logBytes !== record.logBytes || droppedBytes !== record.droppedBytes || cutShort !== placement.cutShort) {
      const details = cutShort ? placementDetails({ ...placement, cutShort }) : undefined;
      updateSession(parts, id, () => ({ logBytes, droppedBytes, details }));
    }
    if (closed) saveRecordCopy(parts, parts.store.sessions.get(id) ?? record);
    if (closed) files.markFetched(id);
  } catch (error) {
    if (!isUnwritable(error)) throw error;
  }
  return cutShort;
}

/** Brings the local copy of a log up to date. If it may still lack some output, gives why, as a clause. */
export async function downloadLog(
  parts: Parts<"home" | "readOnly" | "store" | "until">,
  clusters: Clusters,
  record: SessionRecord,
  ended: boolean,
  limit?: AbortSignal,
): Promise<string | undefined> {
  const { files } = clusters;
  const { id } = record;
  const { cluster, job, allocationId, cutShort: known } = requirePlacement(record);
  if (!files.isUnfetched(id)) return known;
  if (parts.readOnly) return "the monitor was opened read-only, so it copies nothing from Nomad";
  const signal = parts.until(limit);
  let lock: Lock | undefined;
  try {
    lock = await lockWhenFree(files.lock(id), signal);
    const options = { directory: files.log(id), allocationId, ended, signal };
    const { closed, cutShort } = await clusters.of(cluster).copyLog(job, options);
    return await recordDownload(parts, clusters, id, closed, cutShort);
  } catch (error) {
    // Naming the limit keeps it alive: Node collects a timeout that only a combined signal refers to.
    if (limit?.aborted || signal.aborted) return "copying it was interrupted";
    if (error instanceof NomadError || error instanceof LogError || error instanceof StoreError) return error.detail;
    if (isSystemError(error)) return error.message;
    throw error;
  } finally {
    lock?.release();
  }
}

import { setTimeout as sleep } from "node:timers/promises";
import { LogError, openLog } from "@lifesign/logs";
import { NomadError } from "@lifesign/nomad";
import { isLocked, type Lock, StoreError, takeLock } from "@lifesign/store";
import { amend } from "../amend.js";
import type { Context } from "../context.js";
import { isSystemError, isUnwritable } from "../errors.js";
import { logFacts } from "../log-facts.js";
import { keepRecord } from "./kept-records.js";
import { type Placement, placementOf } from "./placement.js";

const LOCK_POLL_MS = 50;
const NEVER_FOUND = "Nomad collected the job before it was seen on a node";

async function lockWhenFree(path: string, signal: AbortSignal): Promise<Lock> {
  for (; ; await sleep(LOCK_POLL_MS, undefined, { signal })) {
    // Taking a lock that is held blocks the whole process for a moment, and asking does not.
    const lock = isLocked(path) ? undefined : takeLock(path);
    if (lock) return lock;
  }
}

/** An ended record learns what the copy came to. Once that is closed, nothing more is owed. */
async function account(context: Context, id: string, closed: boolean, why: string | null): Promise<string | undefined> {
  const { files } = await context.nomad();
  const record = context.store.sessions.get(id);
  const placement = record && placementOf(record);
  // It was removed during the copy, which may have made its folder again.
  if (!record && !files.isOwed(id)) files.erase(id);
  if (!record?.ending || !placement) return why ?? undefined;
  const cutShort = why ?? (record.ending.outcome === "lost" && !placement.allocationId ? NEVER_FOUND : undefined);
  const { diskBytes: logBytes = 0, droppedBytes: counted = null } = logFacts(openLog(files.log(id)), true) ?? {};
  const droppedBytes = cutShort ? null : counted;
  try {
    if (logBytes !== record.logBytes || droppedBytes !== record.droppedBytes || cutShort !== placement.cutShort) {
      const details = cutShort ? { nomad: { ...placement, cutShort } } : undefined;
      amend(context, id, () => ({ logBytes, droppedBytes, details }));
    }
    if (closed) keepRecord(context, context.store.sessions.get(id) ?? record);
    if (closed) files.settle(id);
  } catch (error) {
    if (!isUnwritable(error)) throw error;
  }
  return cutShort;
}

/** Brings the local copy of a log up to date. If it may still lack some output, gives why, as a clause. */
export async function copyHome(
  context: Context,
  { cluster, job, allocationId, cutShort: known }: Placement,
  ended: boolean,
  limit?: AbortSignal,
): Promise<string | undefined> {
  const clusters = await context.nomad();
  const { files } = clusters;
  if (!files.isOwed(job.id)) return known;
  if (context.readOnly) return "the monitor was opened read-only, so it copies nothing from Nomad";
  const signal = context.until(limit);
  let lock: Lock | undefined;
  try {
    lock = await lockWhenFree(files.lock(job.id), signal);
    const options = { directory: files.log(job.id), allocationId, ended, signal };
    const { closed, cutShort } = await clusters.of(cluster).copyLog(job, options);
    return await account(context, job.id, closed, cutShort);
  } catch (error) {
    // Naming the limit keeps it alive: Node collects a timeout that only a combined signal refers to.
    if (limit?.aborted || signal.aborted) return "copying it was interrupted";
    const foreseen = [NomadError, LogError, StoreError].some((kind) => error instanceof kind) || isSystemError(error);
    if (foreseen) return (error as Error).message.replace(/\.$/, "");
    throw error;
  } finally {
    lock?.release();
  }
}

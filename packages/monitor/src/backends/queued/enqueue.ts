import type { NewSession, SessionRecord } from "@lifesign/store";
import type { StartOptions } from "@lifesign/supervisor";
import type { RecordJob } from "../../core/backend.js";
import { MonitorError } from "../../core/errors.js";
import type { Parts } from "../../core/parts.js";
import { removePending, reservePending, stagePending, writePending } from "../job/pending.js";

export const MAX_QUEUED = 10_000;
/** Each job's file has its own copy of the environment and the input. */
const MAX_BYTES_AT_ONCE = 512 * 1024 * 1024;
/** A file system commits syncs that overlap together. */
const WRITES_AT_ONCE = 32;

export function requireRoom(parts: Parts<"store">, added: number): void {
  if (parts.store.sessions.countLive() + added <= MAX_QUEUED) return;
  const waiting = parts.store.sessions.list({ kind: "job", live: true }).filter(({ keeper }) => !keeper).length;
  if (waiting + added <= MAX_QUEUED) return;
  const limit = added > 1 ? `, and ${added} more would pass the limit of ${MAX_QUEUED}` : "";
  throw new MonitorError("TOO_MANY_QUEUED", `Nothing was queued: ${waiting} jobs are waiting already${limit}.`);
}

export async function enqueue(
  parts: Parts<"home" | "supervisor" | "store">,
  options: StartOptions,
  recordJob: RecordJob,
): Promise<string> {
  const prepared = parts.supervisor.prepare(options);
  requireRoom(parts, 1);
  if (options.beforeStart) {
    const releaseSpace = reservePending(parts, prepared);
    await options.beforeStart(releaseSpace).finally(releaseSpace);
  }
  try {
    return parts.store.transaction(() => recordJob(writePending(parts, prepared))).id;
  } catch (error) {
    removePending(parts, prepared.id);
    throw error;
  }
}

/** A queued job's file, which is written without the store's lock and then committed in its transaction. */
export interface StagedJob {
  write(): Promise<void>;
  commit(): NewSession;
  discard(): void;
}

/** Prepares each job, and gives up as soon as their files would be too large together. */
export function prepareWithinLimit<Start>(
  jobs: readonly StartOptions[],
  prepare: (job: StartOptions) => Start,
): Start[] {
  let bytes = 0;
  return jobs.map((job) => {
    const start = prepare(job);
    bytes += JSON.stringify(start).length;
    if (bytes <= MAX_BYTES_AT_ONCE) return start;
    const problem = "the jobs' commands, environments and inputs come to more than 512 MB";
    throw new MonitorError("INVALID_OPTION", `Nothing was queued: ${problem}.`);
  });
}

/** Queues all of these jobs in their order, or none. */
export async function enqueueAll(
  parts: Parts<"home" | "supervisor" | "store">,
  jobs: readonly StartOptions[],
  recordJob: RecordJob,
): Promise<SessionRecord[]> {
  requireRoom(parts, jobs.length);
  const prepared = prepareWithinLimit(jobs, (job) => parts.supervisor.prepare(job));
  const files = prepared.map((start) => stagePending(parts, start));
  return commitAll(parts, files, recordJob);
}

/** Writes these files and records their jobs: all of them, or none. */
export async function commitAll(
  parts: Parts<"store">,
  files: readonly StagedJob[],
  recordJob: RecordJob,
): Promise<SessionRecord[]> {
  try {
    for (let from = 0; from < files.length; from += WRITES_AT_ONCE) {
      const writes = files.slice(from, from + WRITES_AT_ONCE).map((file) => file.write());
      // After a failure, the other writes must end before their files can be discarded.
      await Promise.allSettled(writes);
      await Promise.all(writes);
    }
    return parts.store.transaction(() => files.map((file) => recordJob(file.commit())));
  } catch (error) {
    for (const file of files) file.discard();
    throw error;
  }
}

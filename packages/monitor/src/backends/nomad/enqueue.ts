// A job that waits for a queue, for other sessions or for a time stays on this machine, and the daemon submits it.
import { mkdirSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { unlessSystemError } from "@lifesign/internal/system-error";
import { NomadError } from "@lifesign/nomad";
import type { SessionRecord } from "@lifesign/store";
import type { StartOptions } from "@lifesign/supervisor";
import type { RecordJob } from "../../core/backend.js";
import type { Parts } from "../../core/parts.js";
import type { RunOptions } from "../../core/run-options.js";
import { commitAll, prepareWithinLimit, requireRoom, type StagedJob } from "../queued/enqueue.js";
import type { Clusters, Target } from "./clusters.js";
import { nomadPaths } from "./paths.js";
import { asWaiting, prepareStart, refuseLocalOptions } from "./prepare.js";
import { type NomadStart, recordOfStart, textOfStart } from "./start-file.js";

const ANSWER_MS = 10_000;
const ABANDONED_AFTER_MS = 3_600_000;

interface Batch {
  target: Target;
  starts: NomadStart[];
  /** Awaited once Nomad has answered, and before the jobs are recorded. */
  beforeRecord?(): Promise<void>;
  recordJob: RecordJob;
}

function stage({ home }: Parts<"home">, start: NomadStart): StagedJob {
  const paths = nomadPaths(home);
  const staged = join(paths.staged, start.id);
  const final = join(paths.jobs, start.id);
  return {
    async write() {
      await mkdir(staged, { recursive: true, mode: 0o700 });
      await writeFile(join(staged, basename(paths.start(start.id))), textOfStart(start), { mode: 0o600, flush: true });
    },
    commit() {
      mkdirSync(paths.jobs, { recursive: true, mode: 0o700 });
      renameSync(staged, final);
      return recordOfStart(start);
    },
    discard() {
      for (const folder of [staged, final]) rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** Clears away what a command left that was killed while it queued jobs. */
function sweepStaged({ home }: Parts<"home">): void {
  const { staged } = nomadPaths(home);
  for (const name of unlessSystemError(() => readdirSync(staged), "ENOENT") ?? []) {
    const changedAt = statSync(join(staged, name), { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - changedAt > ABANDONED_AFTER_MS) rmSync(join(staged, name), { recursive: true, force: true });
  }
}

/** Queues all of these jobs in their order, or none. A wrong address or token shows now, and not at their turn. */
export async function enqueue(
  parts: Parts<"home" | "store">,
  { files }: Clusters,
  { target, starts, beforeRecord, recordJob }: Batch,
): Promise<SessionRecord[]> {
  requireRoom(parts, starts.length);
  try {
    await target.nomad.checkAccess({ timeoutMs: ANSWER_MS });
  } catch (error) {
    throw error instanceof NomadError ? new NomadError(error.code, `Nothing was queued. ${error.message}`) : error;
  }
  await beforeRecord?.();
  sweepStaged(parts);
  const staged = starts.map((start) => stage(parts, asWaiting(start)));
  return commitAll(parts, staged, (fields) => {
    const record = recordJob(fields);
    if (record.id === starts.at(-1)?.id) files.saveCredentials(target.connection);
    return record;
  });
}

export function enqueueNew(
  parts: Parts<"home" | "store">,
  clusters: Clusters,
  jobs: readonly StartOptions[],
  recordJob: RecordJob,
  asked: RunOptions,
): Promise<SessionRecord[]> {
  refuseLocalOptions(asked);
  const target = clusters.forNewJobs();
  const starts = prepareWithinLimit(jobs, (job) => prepareStart(target, job, asked));
  return enqueue(parts, clusters, { target, starts, recordJob });
}

import type { NewSession, Store } from "@lifesign/store";
import type { Job } from "@lifesign/supervisor";
import type { Context } from "./context.js";
import { committedJob, policyOfLabels, recordOfJob } from "./job-records.js";
import { lostRecords, restoreRecords } from "./nomad/kept-records.js";
import { listPending, recordOfPending } from "./policies/pending.js";

/** Those of the files in `pending/` that stand for neither a record nor a job that began. */
function queuedWithoutRecord(context: Context, store: Store, jobs: Job[]): string[] {
  const begun = new Set(jobs.map(({ id }) => id));
  return listPending(context).filter((id) => !begun.has(id) && !store.sessions.get(id));
}

export function countMissingRecords(context: Context, jobs: Job[]): number {
  const { store } = context;
  const queued = queuedWithoutRecord(context, store, jobs).filter((id) => recordOfPending(context, id));
  return queued.length + lostRecords(context, store).length + jobs.filter(({ id }) => !store.sessions.get(id)).length;
}

/** A job that was called off has the same files as one that waits, so none is queued again unasked. */
function asNotStarted(record: NewSession): NewSession {
  const reason = "Its record was lost before it had started, so it is not run unless you restart it.";
  const result = { exitCode: null, signal: null, endedAt: null, noticedAt: Date.now() };
  return { ...record, state: "ended", ending: { outcome: "not-started", ...result, reason } };
}

/** Gives a record to each job that has files and none. Returns their ids. */
export function rebuildRecords(context: Context, store: Store): string[] {
  const { supervisor } = context;
  const { jobs } = supervisor.list();
  const begun = jobs.filter(({ id }) => !store.sessions.get(id)).reverse();
  // Only under the write lock can a lost record be told from one that is about to be stored.
  const queued = store.readOnly ? [] : queuedWithoutRecord(context, store, jobs);
  if (begun.length + queued.length + lostRecords(context, store).length === 0) return [];
  // Each record is live until it is looked at, and only the newest job with a key can still be its holder.
  const holders = new Map(begun.map((job) => [job.labels.key, job]));
  const successors = new Map(jobs.map((job) => [job.labels.restartOf, job]));
  const recordOf = (job: Job): NewSession => {
    const { key } = job.labels;
    const holds = key && holders.get(key) === job && store.sessions.list({ live: true, key }).length === 0;
    const record = recordOfJob(job);
    const next = successors.get(job.id);
    if (next)
      Object.assign(record.details, {
        restartedAs: next.id,
        retried: Boolean(policyOfLabels(next.labels)?.restart?.count),
      });
    // Whether a job that has ended was called off during its wait is not in its files, so it is not restarted.
    else if (record.details.policy && supervisor.observe(job).presence === "absent") record.details.settled = true;
    return { ...record, key: holds ? key : null };
  };
  // A removal takes the files first and the record second, so files that are still there were not being removed.
  return store.transaction(() => [
    ...begun
      .filter(({ id }) => !store.sessions.get(id) && committedJob(supervisor, id))
      .map((job) => store.sessions.create(recordOf(job)).id),
    ...queued
      .filter((id) => !store.sessions.get(id))
      .flatMap((id) => recordOfPending(context, id) ?? [])
      .map((record) => store.sessions.create(asNotStarted(record)).id),
    ...restoreRecords(context, store),
  ]);
}

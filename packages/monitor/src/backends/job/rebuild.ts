import type { NewSession, Store } from "@lifesign/store";
import type { Job } from "@lifesign/supervisor";
import { attemptDetails } from "../../core/attempts.js";
import type { LostSession } from "../../core/backend.js";
import type { Parts } from "../../core/parts.js";
import { committedJob, recordOfJob } from "./records.js";

/** The jobs that have a keeper's files and no record, oldest first. */
export function findLostJobs({ supervisor }: Parts<"supervisor">, store: Store): LostSession[] {
  const { jobs } = supervisor.list();
  const lost = jobs.filter(({ id }) => !store.sessions.get(id)).reverse();
  // Each record is live until it is assessed, and only the newest job with a key can still be its holder.
  const newestWithKey = new Map(lost.map((job) => [job.labels.key, job]));

  // The files of an ended job do not say whether its next attempt was cancelled while queued, so none is made.
  const isSettled = (job: Job) => job.labels.policy && supervisor.observe(job).presence === "absent";

  function recordOf(job: Job): NewSession {
    const { key } = job.labels;
    const holds = key && newestWithKey.get(key) === job && store.sessions.list({ live: true, key }).length === 0;
    const record = recordOfJob(job);
    const details = { ...record.details, ...(isSettled(job) && attemptDetails({ next: { type: "settled" } })) };
    return { ...record, key: holds ? key : null, details };
  }

  // A removal takes the files first and the record second, so files that are still there were not being removed.
  return lost.map((job) => ({
    id: job.id,
    restore: () => Boolean(committedJob(supervisor, job.id) && store.sessions.create(recordOf(job))),
  }));
}

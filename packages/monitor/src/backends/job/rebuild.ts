import type { NewSession, Store } from "@lifesign/store";
import type { Job } from "@lifesign/supervisor";
import { type Attempt, attemptDetails } from "../../core/attempts.js";
import type { LostSession } from "../../core/backend.js";
import type { Parts } from "../../core/parts.js";
import { committedJob, policyOfLabels, recordOfJob } from "./records.js";
import { repeats } from "./repetition.js";

/** The jobs that have a keeper's files and no record, oldest first. */
export function findLostJobs({ supervisor }: Parts<"supervisor">, store: Store): LostSession[] {
  const { jobs } = supervisor.list();
  const lost = jobs.filter(({ id }) => !store.sessions.get(id)).reverse();
  // Each record is live until it is assessed, and only the newest job with a key can still be its holder.
  const newestWithKey = new Map(lost.map((job) => [job.labels.key, job]));
  const successors = new Map(jobs.map((job) => [job.labels.restartOf, job]));

  function nextAttemptOf(job: Job): Attempt["next"] {
    const next = successors.get(job.id);
    const policy = (next && policyOfLabels(next.labels)) ?? {};
    if (next) return { type: "attempt", id: next.id, byPolicy: Boolean(policy.restart?.count) || repeats(policy) };
    // The files of an ended job do not say whether its next attempt was cancelled while queued, so none is made.
    return { type: job.labels.policy && supervisor.observe(job).presence === "absent" ? "settled" : "none" };
  }

  function recordOf(job: Job): NewSession {
    const { key } = job.labels;
    const holds = key && newestWithKey.get(key) === job && store.sessions.list({ live: true, key }).length === 0;
    const record = recordOfJob(job);
    const details = { ...record.details, ...attemptDetails({ next: nextAttemptOf(job) }) };
    return { ...record, key: holds ? key : null, details };
  }

  // A removal takes the files first and the record second, so files that are still there were not being removed.
  return lost.map((job) => ({
    id: job.id,
    restore: () => Boolean(committedJob(supervisor, job.id) && store.sessions.create(recordOf(job))),
  }));
}

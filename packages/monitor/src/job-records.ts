import type { SessionRecord, Store } from "@lifesign/store";
import { type Job, type JobHandle, type Supervisor, SupervisorError } from "@lifesign/supervisor";
import type { Policy } from "./policies/policy.js";

export function policyOfLabels({ policy }: Record<string, string>): Policy | undefined {
  return policy ? JSON.parse(policy) : undefined;
}

/** What a job's record takes from what was asked for. */
export function fieldsOfJob(job: Pick<Job, "id" | "name" | "command" | "cwd" | "project" | "owner" | "labels">) {
  const { id, name, command, cwd, project, owner, labels } = job;
  const details: SessionRecord["details"] = {
    ...(labels.stopWithOwner && { stopWithOwner: JSON.parse(labels.stopWithOwner) }),
    ...(labels.policy && { policy: JSON.parse(labels.policy) }),
    ...(labels.shell && { shell: true }),
    ...(labels.restartOf && { restartOf: labels.restartOf }),
  };
  return { id, kind: "job" as const, name, command, cwd, project, owner, key: labels.key ?? null, details };
}

/** A job's first record. It holds nothing that the job's own files do not, so it can be made again from them. */
export function recordOfJob(job: Job): Omit<SessionRecord, "revision"> {
  const { createdAt, keeper } = job;
  const unseen = { alias: null, startedAt: null, process: null, stopRequest: null, ending: null, droppedBytes: null };
  return { ...fieldsOfJob(job), ...unseen, createdAt, keeper, state: "starting", logBytes: 0 };
}

/** Null for a session that has no keeper. */
export function handleOf({ id, keeper, process }: SessionRecord): JobHandle | null {
  return keeper && { id, keeper, process };
}

export function jobsWithoutRecord(store: Store, supervisor: Supervisor): Job[] {
  return supervisor.list().jobs.filter((job) => !store.sessions.get(job.id));
}

/** Gives a record to each job that has files and none. Returns their ids. */
export function rebuildRecords(store: Store, supervisor: Supervisor): string[] {
  const candidates = jobsWithoutRecord(store, supervisor).reverse();
  if (candidates.length === 0) return [];
  // A removal takes the files first and the record second, so files that are still there were not being removed.
  const stillLacksOne = (job: Job) => !store.sessions.get(job.id) && committedJob(supervisor, job.id);
  // Each record is live until it is looked at, and only the newest job with a key can still be its holder.
  const holders = new Map(candidates.map((job) => [job.labels.key, job]));
  const successors = new Map(supervisor.list().jobs.map((job) => [job.labels.restartOf, job]));
  const create = (job: Job) => {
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
    return store.sessions.create({ ...record, key: holds ? key : null }).id;
  };
  return store.transaction(() => candidates.filter(stillLacksOne).map(create));
}

/** Undefined if no start of this job was ever committed, or its files are gone. */
export function committedJob(supervisor: Supervisor, id: string): Job | undefined {
  try {
    return supervisor.get(id);
  } catch (error) {
    if (error instanceof SupervisorError && error.code === "JOB_NOT_FOUND") return undefined;
    throw error;
  }
}

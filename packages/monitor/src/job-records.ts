import type { SessionRecord, Store } from "@lifesign/store";
import { type Job, type JobHandle, type Supervisor, SupervisorError } from "@lifesign/supervisor";

/** A job's first record. It holds nothing that the job's own files do not, so it can be made again from them. */
export function recordOfJob(job: Job): Omit<SessionRecord, "revision"> {
  const { id, name, command, cwd, project, owner, createdAt, keeper, labels } = job;
  return {
    ...{ id, kind: "job", name, command, cwd, project, owner, createdAt, keeper },
    ...{
      alias: null,
      key: labels.key ?? null,
      startedAt: null,
      process: null,
      state: "starting",
      stopRequest: null,
      ending: null,
    },
    logBytes: 0,
    droppedBytes: 0,
    details: {
      ...(labels.stopWithOwner && { stopWithOwner: JSON.parse(labels.stopWithOwner) }),
      ...(labels.shell && { shell: true }),
      ...(labels.restartOf && { restartOf: labels.restartOf }),
    },
  };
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
  const stillLacksOne = (job: Job) => !store.sessions.get(job.id) && hasFiles(supervisor, job.id);
  // Each record is live until it is looked at, and only the newest job with a key can still be its holder.
  const holders = new Map(candidates.map((job) => [job.labels.key, job]));
  const create = (job: Job) => {
    const { key } = job.labels;
    const holds = key && holders.get(key) === job && store.sessions.list({ live: true, key }).length === 0;
    return store.sessions.create({ ...recordOfJob(job), key: holds ? key : null }).id;
  };
  return store.transaction(() => candidates.filter(stillLacksOne).map(create));
}

function hasFiles(supervisor: Supervisor, id: string): boolean {
  try {
    return Boolean(supervisor.get(id));
  } catch (error) {
    if (error instanceof SupervisorError && error.code === "JOB_NOT_FOUND") return false;
    throw error;
  }
}

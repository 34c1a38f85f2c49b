import { BLANK_FIELDS } from "@lifesign/internal/blank-session";
import type { SessionRecord } from "@lifesign/store";
import { type Job, type JobHandle, type Supervisor, SupervisorError } from "@lifesign/supervisor";
import { attemptDetailsOfLabels } from "../../core/attempts.js";
import type { Parts } from "../../core/parts.js";
import type { Policy } from "../../core/policy.js";

export function policyOfLabels({ policy }: Record<string, string>): Policy | undefined {
  return policy ? JSON.parse(policy) : undefined;
}

/** What a job's record takes from what was asked for. */
export function fieldsOfJob(
  job: Pick<Job, "id" | "name" | "command" | "cwd" | "project" | "owner" | "labels" | "tty" | "stdin" | "confined">,
) {
  const { id, name, command, cwd, project, owner, labels } = job;
  const details: SessionRecord["details"] = {
    ...(labels.stopWithOwner && { stopWithOwner: JSON.parse(labels.stopWithOwner) }),
    ...(labels.policy && { policy: JSON.parse(labels.policy) }),
    ...(labels.shell && { shell: true }),
    ...(job.confined && { confined: true }),
    ...((job.tty || job.stdin) && { input: job.tty ? "terminal" : "pipe" }),
    ...attemptDetailsOfLabels(labels),
  };
  return { id, kind: "job" as const, name, command, cwd, project, owner, key: labels.key ?? null, details };
}

/** A job's first record. It holds nothing that the job's own files do not, so it can be made again from them. */
export function recordOfJob(job: Job): Omit<SessionRecord, "revision"> {
  const { createdAt, keeper } = job;
  return { ...BLANK_FIELDS, ...fieldsOfJob(job), createdAt, keeper, state: "starting" };
}

/** The record of each job that has a keeper's files, newest first, for when the database cannot be read. */
export function recordsFromJobFiles({ supervisor }: Parts<"supervisor">): SessionRecord[] {
  return supervisor.list().jobs.map((job) => ({ ...recordOfJob(job), revision: 0 }));
}

/** Null for a session that has no keeper. */
export function handleOf({ id, keeper, process, details }: SessionRecord): JobHandle | null {
  return keeper && { id, keeper, process, tty: details.input === "terminal" };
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

/** Whether a start of this job was committed. One whose `job.json` cannot be read is not rebuilt from it. */
export function hasKeeperFiles(supervisor: Supervisor, id: string): boolean {
  try {
    return Boolean(supervisor.get(id));
  } catch (error) {
    if (error instanceof SupervisorError) return false;
    throw error;
  }
}

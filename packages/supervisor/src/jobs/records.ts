import { join } from "node:path";
import { isSystemError } from "@lifesign/internal/system-error";
import { describeErrno, supervisorError } from "../errors.js";
import { jobFolder, listJobIds } from "../files/folders.js";
import { type Job, readIntent } from "../files/intent.js";
import { readLaunch } from "../files/launch.js";
import { inScope, type Scope } from "./scope.js";

export interface JobList {
  jobs: Job[];
  unreadable: { id: string; detail: string }[];
}

export function getJob(directory: string, id: string): Job {
  const intent = readIntent(jobFolder(directory, id));
  if (intent.verdict === "read") return intent.value;
  if (intent.verdict !== "missing") throw supervisorError("JOB_UNREADABLE", intent.detail, { jobId: id });
  throw supervisorError("JOB_NOT_FOUND", `there is no job ${id} in ${directory}`);
}

export function listJobs(directory: string, scope: Scope): JobList {
  const readings = listJobIds(directory).map((id) => ({ id, ...readIntent(join(directory, id)) }));
  const jobs = readings.flatMap((reading) => (reading.verdict === "read" ? [reading.value] : []));
  return {
    jobs: jobs.filter((job) => inScope(job, scope)).sort((a, b) => b.createdAt - a.createdAt),
    unreadable: readings.flatMap((reading) =>
      "detail" in reading ? [{ id: reading.id, detail: reading.detail }] : [],
    ),
  };
}

export function getEnvironment(directory: string, id: string): Record<string, string> {
  try {
    return readLaunch(jobFolder(directory, id)).env;
  } catch (error) {
    if (!isSystemError(error)) throw error;
    const detail = `cannot read the environment of job ${id}: ${describeErrno(error.errno)}`;
    throw supervisorError("JOB_UNREADABLE", detail);
  }
}

import { causeToPassOver } from "../schedule.js";
import type { StopCause } from "../stop-cause.js";
import { settledChange } from "./changes.js";
import type { BegunJob, PolicyJob } from "./snapshot.js";

function overMemory({ memory }: BegunJob): StopCause | undefined {
  if (memory?.usedBytes === undefined || memory.usedBytes <= memory.limitBytes) return undefined;
  return { type: "over-memory", usedBytes: memory.usedBytes, limitBytes: memory.limitBytes };
}

function unhealthy({ health }: BegunJob): StopCause | undefined {
  const { failedChecks = 0, restartAfter = Number.POSITIVE_INFINITY } = health ?? {};
  return failedChecks >= restartAfter ? { type: "unhealthy", failedChecks } : undefined;
}

function filesChanged({ startedAt, watch }: PolicyJob & BegunJob, now: number): StopCause | undefined {
  const change = startedAt === null ? undefined : settledChange(watch, now);
  return change && { type: "files-changed", path: change.path };
}

/** Why the policies stop this job now, if they do. The first cause that applies is the one that is recorded. */
export function causeToStop(job: PolicyJob, now: number): StopCause | undefined {
  if (job.ownerEnded) return { type: "owner-ended" };
  if (job.phase === "waiting") return job.schedule && causeToPassOver(job.schedule, job.wasSeenDue ?? false, now);
  return overMemory(job) ?? filesChanged(job, now) ?? unhealthy(job);
}

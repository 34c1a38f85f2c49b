import type { StopCause } from "../stop-cause.js";
import type { PolicyJob } from "./snapshot.js";

/** Why the policies stop this job now, if they do. The first cause that applies is the one that is recorded. */
export function causeToStop(job: PolicyJob): StopCause | undefined {
  if (job.ownerEnded) return { type: "owner-ended" };
  if (job.phase !== "begun" || !job.memory) return undefined;
  const { usedBytes, limitBytes } = job.memory;
  return usedBytes !== undefined && usedBytes > limitBytes ? { type: "over-memory", usedBytes, limitBytes } : undefined;
}

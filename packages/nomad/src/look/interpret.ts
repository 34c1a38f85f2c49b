import { type Allocation, type Evaluation, type JobStub, timeOf } from "../api/schemas.js";
import { TASK } from "../job/job.js";
import { clause, type Sighting, UNPLACED } from "./sighting.js";
import { placeOf, sightingOfTask } from "./task.js";

/** Nomad's records of one job. */
export interface JobRecords {
  job: JobStub | undefined;
  allocations: Allocation[];
  evaluations: Evaluation[];
}

const nodes = (count: number) => (count === 1 ? "1 node" : `${count} nodes`);

function placementFailure(evaluations: Evaluation[]): string | undefined {
  const newestFirst = evaluations.toSorted((a, b) => b.ModifyIndex - a.ModifyIndex);
  const failure = newestFirst.map(({ FailedTGAllocs }) => FailedTGAllocs?.[TASK]).find(Boolean);
  if (!failure) return undefined;
  const each = (counts: Record<string, number> | null | undefined) => Object.entries(counts ?? {});
  const reasons = [
    ...each(failure.DimensionExhausted).map(([what, count]) => `${what} is exhausted on ${nodes(count)}`),
    ...each(failure.ConstraintFiltered).map(([what, count]) => `the constraint "${what}" excludes ${nodes(count)}`),
    ...each(failure.ClassFiltered).map(([what, count]) => `the class "${what}" excludes ${nodes(count)}`),
    ...(failure.QuotaExhausted ?? []).map((what) => `a quota is reached (${what})`),
  ];
  return clause(reasons.join(", and ") || "no node is ready and eligible");
}

/** Whether a scheduler has yet to deal with this evaluation, and is not merely waiting for its time. */
export const isUnderWay = ({ Status, WaitUntil }: Evaluation) => Status === "pending" && timeOf(WaitUntil) === null;

/** The end of a run that was never placed. */
export function neverPlaced(stop: "request" | null, detail = "it was never placed"): Sighting {
  return { ...UNPLACED, verdict: "ended", ran: false, exit: null, endedAt: null, oomKilled: false, stop, detail };
}

/** A job that waits for an allocation. `waiting` says so if Nomad has met no obstacle. */
export function unplaced(job: JobStub, evaluations: Evaluation[], waiting = "Nomad has yet to place it"): Sighting {
  const present = { ...UNPLACED, verdict: "present" } as const;
  // A scheduler that is still at work on it may yet place it.
  if (job.Stop && evaluations.some(isUnderWay))
    return { ...present, state: "stopping", detail: "Nomad is calling it off" };
  if (job.Stop) return neverPlaced("request");
  const why = placementFailure(evaluations);
  return { ...present, state: "queued", detail: why ? `Nomad cannot place it: ${why}` : waiting };
}

/** The allocation that ran the command: the first that started, or else the latest. */
export function decidingAllocation(allocations: Allocation[]): Allocation | undefined {
  const oldestFirst = allocations.toSorted((a, b) => a.CreateIndex - b.CreateIndex);
  return oldestFirst.find((allocation) => placeOf(allocation).startedAt !== null) ?? oldestFirst.at(-1);
}

/** The job's state from Nomad's records. Undefined if Nomad has collected all that could tell it. */
export function interpret({ job, allocations, evaluations }: JobRecords): Sighting | undefined {
  const allocation = decidingAllocation(allocations);
  if (allocation) {
    const seen = sightingOfTask(allocation, job?.Stop ?? true);
    const moving = seen.verdict === "ended" && !seen.ran && allocation.DesiredStatus !== "run";
    return moving && job && !job.Stop && job.Status !== "dead" ? unplaced(job, evaluations) : seen;
  }
  // Nomad collects evaluations together with their allocations, so a job that is over and has neither may have run.
  const isFirst = ({ TriggeredBy }: Evaluation) => TriggeredBy === "job-register" || TriggeredBy === "periodic-job";
  const collected = job?.Status === "dead" && !evaluations.some(isFirst);
  return job && !collected ? unplaced(job, evaluations) : undefined;
}

// A job that Nomad restarts has one allocation for each attempt. This finds one attempt, and whether another follows.
import type { Allocation, Evaluation } from "../api/schemas.js";
import type { Position } from "../job/job.js";
import { interpret, isUnderWay, type JobRecords, neverPlaced, unplaced } from "./interpret.js";
import { type Sighting, UNPLACED } from "./sighting.js";
import { placeOf, sightingOfTask } from "./task.js";

type Attempt = Position["attempt"];

export const FIRST_ATTEMPT: Attempt = { after: 0, previous: null, id: null };

export interface AttemptReading {
  /** Undefined if Nomad has no trace of the job. */
  sighting: Sighting | undefined;
  allocation?: Allocation;
  next?: Attempt;
  gaveUp?: boolean;
}

const COLLECTED: Sighting = { ...UNPLACED, verdict: "absent" };

/** It waits for room, or for the delay before a restart. One that waits out a disconnect restarts nothing. */
const promisesRestart = ({ Status, TriggeredBy }: Evaluation) =>
  Status === "blocked" || (Status === "pending" && TriggeredBy !== "max-disconnect-timeout");

/** What follows the job's latest allocation, whose task has ended. */
function outlook({ job, evaluations }: JobRecords, ended: Allocation): "restart" | "nothing" | "undecided" {
  const succeeded = ended.ClientStatus === "complete" && ended.DesiredStatus === "run";
  if (!job || job.Stop || succeeded) return "nothing";
  if (evaluations.some(isUnderWay)) return "undecided";
  if (evaluations.some(promisesRestart)) return "restart";
  // The job and its evaluations were read first, and may be from before the end.
  const isCurrent = evaluations.some(({ ModifyIndex }) => ModifyIndex >= (ended.ModifyIndex ?? 0));
  return job.Status === "dead" || isCurrent ? "nothing" : "undecided";
}

/** An attempt that has no allocation yet, and may never get one. */
function awaited(records: JobRecords, { after, previous }: Attempt): Sighting | undefined {
  const { job, allocations, evaluations } = records;
  if (!job || previous === null) return interpret(records);
  const isOver = job.Stop || (job.Status === "dead" && !evaluations.some(isUnderWay));
  // Nomad may have collected this attempt along with the one before it.
  if (isOver && !allocations.some(({ ID }) => ID === previous)) return COLLECTED;
  if (isOver && !job.Stop) return neverPlaced(null, "Nomad made no further attempt");
  const recent = evaluations.filter(({ ModifyIndex }) => ModifyIndex > after);
  return unplaced(job, recent, "It waits for Nomad to restart it");
}

export function readAttempt(records: JobRecords, attempt: Attempt): AttemptReading {
  const { job, allocations } = records;
  const { after, previous, id } = attempt;
  const later = allocations.filter(({ CreateIndex }) => CreateIndex > after);
  later.sort((a, b) => a.CreateIndex - b.CreateIndex);
  const allocation = id === null ? later[0] : later.find(({ ID }) => ID === id);
  if (!allocation && id === null) return { sighting: awaited(records, attempt) };
  if (!allocation) {
    const goesOn = later.length > 0 || (job && !job.Stop && job.Status !== "dead");
    return goesOn ? { sighting: COLLECTED, next: { after, previous: id, id: null } } : { sighting: undefined };
  }
  const replaced = allocation.RescheduleTracker?.Events?.at(-1)?.PrevAllocID;
  if (id === null && replaced && replaced !== previous && !allocations.some(({ ID }) => ID === replaced))
    return { sighting: COLLECTED, next: { after, previous: replaced, id: null } };

  const isLatest = allocation === later.at(-1);
  const sighting = sightingOfTask(allocation, isLatest && (job?.Stop ?? true));
  if (sighting.verdict !== "ended") return { sighting, allocation };
  const follows = isLatest ? outlook(records, allocation) : "restart";
  if (follows === "restart")
    return { sighting, allocation, next: { after: allocation.CreateIndex, previous: allocation.ID, id: null } };
  if (follows === "nothing")
    return { sighting, allocation, gaveUp: allocation.ClientStatus === "failed" && job?.Stop === false };
  const detail = "It has ended, and Nomad is deciding whether to restart it";
  return { sighting: { ...placeOf(allocation), verdict: "present", state: "stopping", detail }, allocation };
}

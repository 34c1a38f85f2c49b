// Nomad launches a scheduled job as a job of its own each time, and restarts a job as an allocation of its own. This
// finds one run among those, and the run that follows it.
import type { Allocation, JobStub } from "../api/schemas.js";
import { type Job, LAUNCH_INFIX, nomadIdOf, type Position } from "../job/job.js";
import { decidingAllocation, interpret, type JobRecords, neverPlaced } from "./interpret.js";
import { type AttemptReading, FIRST_ATTEMPT, readAttempt } from "./restarts.js";
import { type Sighting, type Succession, UNPLACED } from "./sighting.js";

/** Nomad's records by job id. */
export type Records = ReadonlyMap<string, JobRecords>;

export interface Run {
  /** Undefined if Nomad has no trace of the job. */
  sighting: Sighting | undefined;
  allocation?: Allocation;
}

type Launch = Position["launch"];

const FIRST: Position = { launch: { after: 0, count: 0, id: null }, attempt: FIRST_ATTEMPT };

function readJob({ restarts }: Job, records: JobRecords | undefined, position: Position): AttemptReading {
  if (!records) return { sighting: undefined };
  if (restarts) return readAttempt(records, position.attempt);
  return { sighting: interpret(records), allocation: decidingAllocation(records.allocations) };
}

/** `nextLaunch` follows the run, unless a restart does. */
function runOf(reading: AttemptReading, { launch, attempt }: Position, nextLaunch?: Succession["next"]): Run {
  const { sighting, allocation, next, gaveUp } = reading;
  if (!sighting) return reading;
  const position = { launch, attempt: { ...attempt, id: allocation?.ID ?? attempt.id } };
  if (sighting.verdict !== "ended" && sighting.verdict !== "absent")
    return { sighting: { ...sighting, position }, allocation };
  const follows = next ? { type: "restart" as const, position: { launch, attempt: next } } : nextLaunch;
  return { sighting: { ...sighting, position, next: follows, gaveUp: gaveUp && !follows }, allocation };
}

/** The launches that Nomad still has, oldest first. */
function launchesOf(id: string, records: Records): JobStub[] {
  return [...records.values()]
    .flatMap(({ job }) => (job?.ID.startsWith(nomadIdOf(id) + LAUNCH_INFIX) ? job : []))
    .sort((a, b) => a.CreateIndex - b.CreateIndex);
}

function findScheduledRun(job: Job, records: Records, position: Position): Run {
  const schedule = records.get(nomadIdOf(job.id))?.job;
  const launches = launchesOf(job.id, records);
  if (!schedule && launches.length === 0) return { sighting: undefined };
  const total = Object.values(schedule?.JobSummary?.Children ?? {}).reduce((sum, count) => sum + count, 0);
  const ahead = ({ after, count }: Launch) => {
    const listed = launches.filter(({ CreateIndex }) => CreateIndex > after);
    return { first: listed[0], collected: Math.max(0, total - count - listed.length) };
  };
  const following = (after: number, count: number): Succession["next"] => {
    const launch = { after, count, id: null };
    const { first, collected } = ahead(launch);
    if (!first && collected === 0 && (schedule?.Stop ?? true)) return undefined;
    const dueAt = first && collected === 0 ? Number(first.ID.split(LAUNCH_INFIX)[1]) * 1000 : undefined;
    return { type: "launch", position: { launch, attempt: FIRST_ATTEMPT }, dueAt };
  };
  const { after, count, id } = position.launch;
  const absent = (runs: number) =>
    runOf({ sighting: { ...UNPLACED, verdict: "absent", runs } }, position, following(after, count + runs));

  const { first, collected } = ahead(position.launch);
  if (id === null && collected > 0) return absent(collected);
  const own = id === null ? first : launches.find(({ ID }) => ID === id);
  if (!own && id !== null) return absent(1);
  if (!own) {
    if (schedule?.Stop === false) {
      const detail = "It waits for Nomad's schedule to launch it";
      return { sighting: { ...UNPLACED, verdict: "present", state: "queued", awaitsLaunch: true, detail } };
    }
    return { sighting: neverPlaced("request") };
  }
  const reading = readJob(job, records.get(own.ID), position);
  reading.sighting ??= { ...UNPLACED, verdict: "absent" };
  const named = { ...position, launch: { after, count, id: own.ID } };
  return runOf(reading, named, following(own.CreateIndex, count + 1));
}

/** The run that the job's `position` means, or its only one. */
export function findRun(job: Job, records: Records): Run {
  const { position = FIRST } = job;
  if (job.scheduled) return findScheduledRun(job, records, position);
  const reading = readJob(job, records.get(nomadIdOf(job.id)), position);
  return job.restarts ? runOf(reading, position) : reading;
}

/** The job at the position of the run that is under way or awaited, or else of its last. */
export function atLatestRun(job: Job, records: Records): Job {
  for (let latest = job; ; ) {
    const next = findRun(latest, records).sighting?.next;
    if (!next) return latest;
    latest = { ...job, position: next.position };
  }
}

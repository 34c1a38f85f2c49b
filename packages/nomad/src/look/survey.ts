import type { Api, Call } from "../api/api.js";
import { clusterKeys } from "../api/keys.js";
import { allocationList, evaluationList, type JobStub, jobList } from "../api/schemas.js";
import { type Job, LAUNCH_INFIX, nomadIdOf, PREFIX } from "../job/job.js";
import { labelOf } from "../job/label.js";
import type { JobRecords } from "./interpret.js";
import { withNotes } from "./note.js";
import { findRun } from "./run.js";
import { type Sighting, UNPLACED, unknown } from "./sighting.js";

/** The lists to block on for the next change, each with the index at which it was read. */
export type Indexes = Partial<Record<"jobs" | "allocations" | "evaluations", number>>;

/** More ids than this make too long a URL, and all of lifesign's jobs are read instead. */
const MAX_NAMED = 200;

/** Matches these jobs, and the launches of any that has a schedule. */
function filterFor(field: string, ids: string[] | undefined): string {
  const own = [...new Set(ids?.map((id) => id.slice(PREFIX.length).split(LAUNCH_INFIX)[0]))];
  const which = ids && own.length <= MAX_NAMED ? `(${own.join("|")})` : "";
  return `${field} matches "^${PREFIX}${which}"`;
}

function readJobs(api: Api, ids: string[] | undefined, call: Call) {
  const query = { prefix: ids?.length === 1 ? ids[0] : PREFIX, filter: filterFor("ID", ids), meta: true };
  return api.all("/v1/jobs", jobList, { ...call, query });
}

/** Reads a job again if its allocations, which were read later, show that it has since been stopped or submitted. */
async function rereadChangedJobs(api: Api, records: Map<string, JobRecords>, call: Call): Promise<void> {
  const changed = [...records].filter(([, { job, allocations }]) =>
    allocations.some(({ DesiredStatus }) => (job ? !job.Stop && DesiredStatus !== "run" : DesiredStatus === "run")),
  );
  if (changed.length === 0) return;
  const { value } = await readJobs(
    api,
    changed.map(([id]) => id),
    call,
  );
  const now = new Map(value.map((job) => [job.ID, job]));
  // Its status stays as first read, since an end that came later is not in the allocations.
  for (const [id, each] of changed) {
    const job = now.get(id);
    each.job = job && { ...job, Status: each.job?.Status ?? job.Status };
  }
}

/**
 * Reads jobs, evaluations and allocations, one list each. Allocations are read last, so that they are the newest. Of a
 * job that simply runs, the evaluations tell nothing.
 */
export async function readJobRecords(api: Api, ids: string[] | undefined, call: Call) {
  const jobs = await readJobs(api, ids, call);
  const waiting = jobs.value
    .filter((job) => job.Status !== "running" || job.Stop || labelOf(job)?.restarts)
    .map(({ ID }) => ID);
  const about = (jobIds: string[] | undefined) => ({ ...call, query: { filter: filterFor("JobID", jobIds) } });
  const evaluations = waiting.length > 0 ? await api.all("/v1/evaluations", evaluationList, about(waiting)) : undefined;
  const allocations = await api.all("/v1/allocations", allocationList, about(ids));

  const records = new Map<string, JobRecords>();
  const of = (id: string, job?: JobStub) =>
    records.get(id) ?? (records.set(id, { job, allocations: [], evaluations: [] }).get(id) as JobRecords);
  for (const job of jobs.value) of(job.ID, job);
  for (const evaluation of evaluations?.value ?? []) of(evaluation.JobID).evaluations.push(evaluation);
  for (const allocation of allocations.value) of(allocation.JobID).allocations.push(allocation);
  await rereadChangedJobs(api, records, call);
  const indexes: Indexes = { allocations: allocations.index, ...(evaluations && { evaluations: evaluations.index }) };
  return { records, indexes, jobsIndex: jobs.index };
}

function absence(job: Job, keys: string[], jobsIndex: number): Sighting {
  if (!job.clusterKeys.some((key) => keys.includes(key)))
    return unknown("Nomad has no such job, but cannot be shown to be the cluster that it was sent to");
  if (jobsIndex < (job.index ?? 0)) return unknown("Nomad has no such job, but its state is from before it was sent");
  return { ...UNPLACED, verdict: "absent" };
}

/** Reads the present state of these jobs, and the indexes on which to block for their next change. */
export async function survey(api: Api, jobs: readonly Job[], call: Call) {
  const ids = jobs.map(({ id }) => nomadIdOf(id));
  const { records, indexes, jobsIndex } = await readJobRecords(api, ids, call);
  const runs = jobs.map((job) => ({ job, run: findRun(job, records) }));
  const found = await Promise.all(runs.map(({ job, run }) => withNotes(api, job, run, call)));
  const keys = found.includes(undefined) ? await clusterKeys(api, call) : [];
  const sightings = jobs.map((job, index) => found[index] ?? absence(job, keys, jobsIndex));
  const isPlaced = sightings.every(({ verdict, allocationId }) => allocationId !== null || verdict === "ended");
  // The launches of a schedule, and the decision to restart a job, show in the other two lists first.
  if (jobs.some(({ scheduled, restarts }) => scheduled || restarts)) indexes.jobs = jobsIndex;
  else if (isPlaced) delete indexes.evaluations;
  // A job's arrival, or a node that answers again, may change no list, so a blocking query would miss it.
  const needsPolling = runs.some(({ job, run }, at) => {
    const { verdict } = sightings[at] as Sighting;
    return records.has(nomadIdOf(job.id))
      ? verdict === "unknown" && run.sighting?.verdict === "ended"
      : job.index === null && verdict === "absent";
  });
  return { sightings, indexes: needsPolling ? undefined : indexes };
}

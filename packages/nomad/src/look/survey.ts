import type { Api, Call } from "../api/api.js";
import { clusterKeys } from "../api/keys.js";
import { allocationList, evaluationList, type JobStub, jobList } from "../api/schemas.js";
import { NomadError } from "../errors.js";
import { type Job, nomadIdOf, PREFIX } from "../job/job.js";
import { NOTE_PATH, NOTED_EXIT_CODE, NOTES, type Note } from "../job/launcher.js";
import { decisive, interpret, type Traces } from "./interpret.js";
import { NOWHERE, type Sighting, unknown } from "./sighting.js";
import { timesStarted } from "./task.js";

/** The lists to block on for the next change, each with the index at which it was read. */
export type Indexes = Partial<Record<"allocations" | "evaluations", number>>;

/** More ids than this make too long a URL, and all of lifesign's jobs are read instead. */
const MAX_NAMED = 200;

function filterFor(field: string, ids: string[] | undefined): string {
  const which = ids && ids.length <= MAX_NAMED ? `(${ids.map((id) => id.slice(PREFIX.length)).join("|")})$` : "";
  return `${field} matches "^${PREFIX}${which}"`;
}

/** Three paged lists, however many jobs there are. Allocations come last, as the others are read to explain their lack. */
export async function readTraces(api: Api, ids: string[] | undefined, call: Call) {
  const query = { prefix: ids?.length === 1 ? ids[0] : PREFIX, filter: filterFor("ID", ids), meta: true };
  const jobs = await api.all("/v1/jobs", jobList, { ...call, query });
  const waiting = jobs.value.filter(({ Status, Stop }) => Status !== "running" || Stop).map(({ ID }) => ID);
  const about = (jobIds: string[] | undefined) => ({ ...call, query: { filter: filterFor("JobID", jobIds) } });
  const evaluations = waiting.length > 0 ? await api.all("/v1/evaluations", evaluationList, about(waiting)) : undefined;
  const allocations = await api.all("/v1/allocations", allocationList, about(ids));

  const traces = new Map<string, Traces>();
  const of = (id: string, job?: JobStub) =>
    traces.get(id) ?? (traces.set(id, { job, allocations: [], evaluations: [] }).get(id) as Traces);
  for (const job of jobs.value) of(job.ID, job);
  for (const evaluation of evaluations?.value ?? []) of(evaluation.JobID).evaluations.push(evaluation);
  for (const allocation of allocations.value) of(allocation.JobID).allocations.push(allocation);
  const indexes: Indexes = { allocations: allocations.index, ...(evaluations && { evaluations: evaluations.index }) };
  return { traces, indexes, jobsIndex: jobs.index };
}

async function readNote(api: Api, allocation: string, call: Call): Promise<Note | undefined> {
  try {
    const path = `/v1/client/fs/cat/${encodeURIComponent(allocation)}`;
    const text = (await api.bytes(path, { ...call, query: { path: NOTE_PATH } })).toString();
    return NOTES.find((note) => text.startsWith(`${note}\n`));
  } catch (error) {
    // The exit code then stands: it was observed, and it is what a shell gives for a command that it cannot find.
    if (error instanceof NomadError) return undefined;
    throw error;
  }
}

const NOT_STARTED = {
  cwd: "its working folder could not be entered",
  exec: "its program was not found, or could not be run",
};

/** Tells the launcher's own exit from the command's. */
export async function sightingOf(api: Api, traces: Traces, call: Call): Promise<Sighting | undefined> {
  const seen = interpret(traces);
  const allocation = decisive(traces.allocations);
  if (!allocation || seen?.verdict !== "ended" || seen.exit?.code !== NOTED_EXIT_CODE) return seen;
  const note = await readNote(api, allocation.ID, call);
  if (note && note !== "again") return { ...seen, ran: false, startedAt: null, exit: null, detail: NOT_STARTED[note] };
  if (!note || timesStarted(allocation) > 1) return seen;
  return { ...seen, exit: null, endedAt: null, detail: "Nomad lost track of it, and it was not run a second time" };
}

function absence(job: Job, keys: string[], jobsIndex: number): Sighting {
  if (!job.clusterKeys.some((key) => keys.includes(key)))
    return unknown("Nomad has no such job, but cannot be shown to be the cluster that it was sent to");
  if (jobsIndex < (job.index ?? 0)) return unknown("Nomad has no such job, but its state is from before it was sent");
  return { ...NOWHERE, verdict: "absent" };
}

/** One look at these jobs. */
export async function survey(api: Api, jobs: readonly Job[], call: Call) {
  const ids = jobs.map(({ id }) => nomadIdOf(id));
  const { traces, indexes, jobsIndex } = await readTraces(api, ids, call);
  const found = await Promise.all(ids.map((id) => traces.get(id)).map((each) => each && sightingOf(api, each, call)));
  const keys = found.includes(undefined) ? await clusterKeys(api, call) : [];
  const sightings = jobs.map((job, index) => found[index] ?? absence(job, keys, jobsIndex));
  if (sightings.every(({ verdict, allocation }) => allocation !== null || verdict === "ended"))
    delete indexes.evaluations;
  return { sightings, indexes };
}

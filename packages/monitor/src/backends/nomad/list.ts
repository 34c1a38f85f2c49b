import { unlessSystemError } from "@lifesign/internal/system-error";
import { writeAtomically } from "@lifesign/internal/write-file";
import { type ListedJob, NomadError } from "@lifesign/nomad";
import type { SessionRecord } from "@lifesign/store";
import { assess } from "../../core/assess.js";
import { walkAttempts } from "../../core/attempts.js";
import { MonitorError } from "../../core/errors.js";
import { type Assessment, judge } from "../../core/judge.js";
import type { ListFilter, Listing } from "../../core/list-filter.js";
import { matchesFilter } from "../../core/list-filter.js";
import type { AssessParts, Parts } from "../../core/parts.js";
import { toSession } from "../../core/session-view.js";
import type { Clusters } from "./clusters.js";
import { evidenceOfAnswer } from "./evidence.js";
import { nomadPaths } from "./paths.js";
import { placementOf, requirePlacement } from "./placement.js";
import { prepareFiles, recordOfListed } from "./record.js";

async function listJobs(clusters: Clusters, ids?: string[]) {
  const { connection, nomad } = clusters.named();
  try {
    return { connection, jobs: await nomad.list({ ids }) };
  } catch (error) {
    if (!(error instanceof NomadError) || error.code === "INVALID_OPTION") throw error;
    const question = ids
      ? `No session here has the id ${ids[0]}, and the cluster may`
      : "Cannot list the cluster's jobs";
    throw new MonitorError("CANNOT_TELL", `${question}. ${error.message}`);
  }
}

/** From now on, an id that is not known here is worth asking about at Nomad's default address. */
function noteDefaultAddress(parts: Parts<"home" | "env" | "readOnly">): void {
  if (parts.readOnly || parts.env.NOMAD_ADDR) return;
  unlessSystemError(() => writeAtomically(nomadPaths(parts.home).defaultAddress, ""));
}

/** Every job of lifesign's that the cluster has. Those of other submitters are judged, but not stored. */
export async function listCluster(
  parts: AssessParts & Parts<"home" | "env" | "readOnly">,
  clusters: Clusters,
  filter: ListFilter,
): Promise<Listing> {
  const { connection, jobs } = await listJobs(clusters);
  noteDefaultAddress(parts);
  const warnings = new Set<string>();
  // Of a job that Nomad restarts or schedules, the latest run is listed. The record of its first may have been removed.
  const jobIdOf = (record: SessionRecord) => placementOf(record)?.job.id;
  const live = new Map(parts.store.sessions.list({ live: true }).map((record) => [jobIdOf(record), record]));
  const lastRunOf = (id: string) => {
    const runs = walkAttempts(id, parts.store.sessions.get, "by-policy").flatMap(({ record }) => record ?? []);
    return runs.findLast((record) => jobIdOf(record) === id);
  };
  const own = jobs.flatMap(({ id }) => live.get(id) ?? lastRunOf(id) ?? []);
  const assessed = await assess(parts, own, { warnings });
  const known = new Map(assessed.map((seen) => [jobIdOf(seen.record), seen]));
  const foreign = (job: ListedJob): Assessment => {
    const record: SessionRecord = { ...recordOfListed(connection.cluster, job), revision: 0 };
    return judge(parts, record, {
      now: Date.now(),
      ...evidenceOfAnswer(record, requirePlacement(record), job.sighting),
    });
  };
  const sessions = jobs
    .map((job) => toSession(known.get(job.id) ?? foreign(job)))
    .filter((session) => matchesFilter(session, filter))
    .sort((a, b) => Number(a.state === "ended") - Number(b.state === "ended"));
  return { sessions, warnings: [...warnings] };
}

/** Makes a record for another submitter's job, if the cluster has one with this id. */
export async function adoptFromCluster(
  parts: Parts<"home" | "store" | "requireWritable">,
  clusters: Clusters,
  id: string,
): Promise<void> {
  const { connection, jobs } = await listJobs(clusters, [id]);
  const [job] = jobs;
  if (!job) return;
  parts.requireWritable("follow a job that was submitted elsewhere");
  const { files } = clusters;
  const { store } = parts;
  store.transaction(() => {
    if (store.sessions.get(id)) return;
    prepareFiles(parts, files, store.sessions.create(recordOfListed(connection.cluster, job)));
    if (!files.credentials(connection.cluster)) files.saveCredentials(connection);
  });
}

import { type ListedJob, NomadError } from "@lifesign/nomad";
import type { SessionRecord } from "@lifesign/store";
import { type Assessment, assess, judge } from "../assess.js";
import type { Context } from "../context.js";
import { isSystemError, MonitorError } from "../errors.js";
import type { ListFilter, Listing } from "../operations/list.js";
import { writePrivately } from "../private-file.js";
import { toSession } from "../session.js";
import { evidenceOf } from "./evidence.js";
import { defaultAddressMark } from "./on-demand.js";
import { type Placement, placementOf } from "./placement.js";
import { prepareFiles, recordOfListed } from "./record.js";

async function listed(context: Context, ids?: string[]) {
  const { connection, nomad } = (await context.nomad()).named();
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
function noteDefaultAddress(context: Context): void {
  try {
    if (!context.readOnly && !context.env.NOMAD_ADDR) writePrivately(defaultAddressMark(context), "");
  } catch (error) {
    if (!isSystemError(error)) throw error;
  }
}

/** Every job of lifesign's that the cluster has. Those of other submitters are judged, but not stored. */
export async function listCluster(context: Context, { states, kind, project, owner }: ListFilter): Promise<Listing> {
  const { connection, jobs } = await listed(context);
  noteDefaultAddress(context);
  const warnings = new Set<string>();
  const own = jobs.flatMap(({ id }) => context.store.sessions.get(id) ?? []).filter(placementOf);
  const known = new Map((await assess(context, own, { warnings })).map((seen) => [seen.record.id, seen]));
  const foreign = (job: ListedJob): Assessment => {
    const record: SessionRecord = { ...recordOfListed(connection.cluster, job), revision: 0 };
    return judge(record, { now: Date.now(), ...evidenceOf(record, placementOf(record) as Placement, job.sighting) });
  };
  const sessions = jobs
    .map((job) => toSession(known.get(job.id) ?? foreign(job)))
    .filter(({ state, outcome }) => !states || states.includes(state) || (outcome && states.includes(outcome)))
    .filter((session) => (kind ?? session.kind) === session.kind && (owner ?? session.owner) === session.owner)
    .filter((session) => (project ?? session.project) === session.project)
    .sort((a, b) => Number(a.state === "ended") - Number(b.state === "ended"));
  return { sessions, warnings: [...warnings] };
}

/** Makes a record for another submitter's job, if the cluster has one with this id. */
export async function adopt(context: Context, id: string): Promise<void> {
  const { connection, jobs } = await listed(context, [id]);
  const [job] = jobs;
  if (!job) return;
  context.requireWritable("follow a job that was submitted elsewhere");
  const { files } = await context.nomad();
  const { store } = context;
  store.transaction(() => {
    if (store.sessions.get(id)) return;
    prepareFiles(context, files, store.sessions.create(recordOfListed(connection.cluster, job)));
    if (!files.credentials(connection.cluster)) files.keepCredentials(connection);
  });
}

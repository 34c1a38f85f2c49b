import type { Api, Call } from "../api/api.js";
import { clusterKeys } from "../api/keys.js";
import { type Job, nomadIdOf, PREFIX } from "../job/job.js";
import { type Label, labelOf } from "../job/label.js";
import { withNotes } from "./note.js";
import { atLatestRun, findRun } from "./run.js";
import { type Sighting, UNPLACED } from "./sighting.js";
import { readJobRecords } from "./survey.js";

/** A job in the cluster, whoever submitted it. One that Nomad restarts or schedules is given at its latest run. */
export interface ListedJob extends Job, Label {
  sighting: Sighting;
}

export async function list(api: Api, ids: readonly string[] | undefined, call: Call): Promise<ListedJob[]> {
  const { records } = await readJobRecords(api, ids?.map(nomadIdOf), call);
  const keys = await clusterKeys(api, call);
  const listed: ListedJob[] = [];
  for (const each of records.values()) {
    const label = each.job && labelOf(each.job);
    if (!each.job || !label) continue;
    const { ID, CreateIndex: index } = each.job;
    const job = atLatestRun({ ...label, id: ID.slice(PREFIX.length), clusterKeys: keys, index }, records);
    const sighting = (await withNotes(api, job, findRun(job, records), call)) ?? { ...UNPLACED, verdict: "absent" };
    listed.push({ ...label, ...job, sighting });
  }
  return listed.sort((a, b) => (b.index ?? 0) - (a.index ?? 0));
}

import { resumeLogWriter } from "@lifesign/logs";
import type { Cluster, Job, ListedJob } from "@lifesign/nomad";
import type { NewSession, SessionRecord } from "@lifesign/store";
import type { Context } from "../context.js";
import type { NomadFiles } from "./files.js";
import { keepRecord } from "./kept-records.js";
import { type Placement, placementOf } from "./placement.js";

export function newPlacement(cluster: Cluster, job: Job, submitter: string): Placement {
  const { id, clusterKeys, index, graceMs, maxLogBytes } = job;
  return { cluster, job: { id, clusterKeys, index, graceMs, maxLogBytes }, submitter, node: null, allocationId: null };
}

/** What a new record needs beside it: an empty log, a copy of itself, and the mark that has the daemon look after it. */
export function prepareFiles(context: Context, files: NomadFiles, record: SessionRecord): void {
  const { cluster, job } = placementOf(record) as Placement;
  resumeLogWriter(files.log(job.id), { maxBytes: job.maxLogBytes })?.suspend();
  files.owe(job.id, cluster);
  keepRecord(context, record);
}

/** A job that was not submitted from this state folder. It is `tracked`, so `stop --all` and agents leave it alone. */
export function recordOfListed(cluster: Cluster, job: ListedJob): NewSession & Omit<SessionRecord, "revision"> {
  const { id, name, command, cwd, submittedAt: createdAt } = job;
  return {
    ...{ id, kind: "tracked", command, cwd, createdAt, logBytes: 0 },
    ...{ name: null, alias: null, key: null, project: null, owner: null, startedAt: null, process: null },
    ...{ keeper: null, state: null, stopRequest: null, ending: null, droppedBytes: null },
    details: { nomad: { ...newPlacement(cluster, job, job.submitter), name } },
  };
}

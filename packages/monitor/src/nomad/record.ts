import { resumeLogWriter } from "@lifesign/logs";
import type { Cluster, Job, ListedJob } from "@lifesign/nomad";
import type { NewSession, SessionRecord } from "@lifesign/store";
import type { NomadFiles } from "./files.js";
import type { Placement } from "./placement.js";

export function newPlacement(cluster: Cluster, job: Job, submitter: string): Placement {
  const { id, clusterKeys, index, graceMs, maxLogBytes } = job;
  return { cluster, job: { id, clusterKeys, index, graceMs, maxLogBytes }, submitter, node: null, allocation: null };
}

/** What a record needs beside it: an empty log, and the mark that has the daemon fill it. */
export function prepareFiles(files: NomadFiles, { cluster, job }: Placement): void {
  resumeLogWriter(files.log(job.id), { maxBytes: job.maxLogBytes })?.suspend();
  files.owe(job.id, cluster);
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

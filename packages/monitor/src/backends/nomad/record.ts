import { resumeLogWriter } from "@lifesign/logs";
import type { Cluster, Job, ListedJob } from "@lifesign/nomad";
import type { NewSession, SessionRecord } from "@lifesign/store";
import type { Parts } from "../../core/parts.js";
import type { NomadFiles } from "./files.js";
import { type Placement, requirePlacement } from "./placement.js";
import { saveRecordCopy } from "./record-copies.js";

export function newPlacement(cluster: Cluster, job: Job, submitter: string): Placement {
  const { id, clusterKeys, index, graceMs, maxLogBytes } = job;
  return { cluster, job: { id, clusterKeys, index, graceMs, maxLogBytes }, submitter, node: null, allocationId: null };
}

/** Makes the files of a new job: an empty log, a copy of its record, and the mark that has the daemon fetch its result. */
export function prepareFiles(parts: Parts<"home">, files: NomadFiles, record: SessionRecord): void {
  const { cluster, job } = requirePlacement(record);
  resumeLogWriter(files.log(job.id), { maxBytes: job.maxLogBytes })?.suspend();
  files.markUnfetched(job.id, cluster);
  saveRecordCopy(parts, record);
}

/** A job that was not submitted from this state folder. It is `tracked`, so `stop --all` and agents leave it alone. */
export function recordOfListed(cluster: Cluster, job: ListedJob): NewSession & Omit<SessionRecord, "revision"> {
  const { id, name, command, cwd, submittedAt: createdAt } = job;
  return {
    id,
    kind: "tracked",
    command,
    cwd,
    createdAt,
    logBytes: 0,
    name: null,
    alias: null,
    key: null,
    project: null,
    owner: null,
    startedAt: null,
    process: null,
    keeper: null,
    state: null,
    stopRequest: null,
    ending: null,
    droppedBytes: null,
    details: { nomad: { ...newPlacement(cluster, job, job.submitter), name } },
  };
}

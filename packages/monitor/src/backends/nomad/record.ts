import { BLANK_FIELDS } from "@lifesign/internal/blank-session";
import { resumeLogWriter } from "@lifesign/logs";
import type { Cluster, ListedJob } from "@lifesign/nomad";
import type { NewSession, SessionRecord } from "@lifesign/store";
import type { Parts } from "../../core/parts.js";
import type { NomadFiles } from "./files.js";
import { placementDetails, requirePlacement } from "./placement.js";
import { saveRecordCopy } from "./record-copies.js";

/** Makes the files of a job that is being sent: an empty log, a copy of its record, and the mark that has the daemon fetch its result. */
export function prepareFiles(parts: Parts<"home">, files: NomadFiles, record: SessionRecord): void {
  const { cluster, job } = requirePlacement(record);
  resumeLogWriter(files.log(record.id), { maxBytes: job.maxLogBytes })?.suspend();
  files.markUnfetched(record.id, cluster);
  saveRecordCopy(parts, record);
}

/** A job that was not submitted from this state folder. It is `tracked`, so `stop --all` and agents leave it alone. */
export function recordOfListed(cluster: Cluster, listed: ListedJob): NewSession & Omit<SessionRecord, "revision"> {
  const { name, command, cwd, submitter, submittedAt: createdAt, sighting: _, ...job } = listed;
  return {
    ...BLANK_FIELDS,
    id: job.id,
    kind: "tracked",
    command,
    cwd,
    createdAt,
    details: placementDetails({ cluster, job, submitter, node: null, allocationId: null, name }),
  };
}

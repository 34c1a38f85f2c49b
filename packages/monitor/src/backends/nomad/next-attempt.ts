import { randomBytes } from "node:crypto";
import type { Plan } from "@lifesign/reconcile";
import type { NewSession, SessionRecord } from "@lifesign/store";
import type { Parts } from "../../core/parts.js";
import { linkNextAttempt, nextAttemptLabels } from "../job/next-attempt.js";
import { fieldsOfJob } from "../job/records.js";
import type { NomadFiles } from "./files.js";
import { type Placement, placementDetails, requirePlacement } from "./placement.js";
import { asWaiting } from "./prepare.js";
import { prepareFiles } from "./record.js";
import { saveRecordCopy } from "./record-copies.js";
import { type NomadStart, readStart, recordOfStart, requireStart, writeStart } from "./start-file.js";

/** The record of a run that Nomad makes by itself. It needs no start file, which another's job does not have. */
function recordOfNextRun(ended: SessionRecord, id: string, labels: Record<string, string>): NewSession {
  const { kind, name, command, cwd, project, owner, key } = ended;
  const { cluster, job, submitter, nextPosition: position, name: foreignName } = requirePlacement(ended);
  const placement: Placement = {
    cluster,
    job: { ...job, position },
    submitter,
    node: null,
    allocationId: null,
    name: foreignName,
  };
  const fields = fieldsOfJob({ id, name, command: command ?? [], cwd: "", project, owner, labels });
  return { ...fields, kind, cwd, key, state: "queued", details: { ...fields.details, ...placementDetails(placement) } };
}

/** Records the run with which Nomad follows one that has just ended, or queues the next run of the daemon's schedule. */
export function queueNextRun(
  parts: Parts<"home" | "store">,
  files: NomadFiles,
  ended: SessionRecord,
  next: NonNullable<Plan["restart"]>,
): SessionRecord[] {
  const { sessions } = parts.store;
  const { unsent, nextPosition } = requirePlacement(ended);
  const id = randomBytes(6).toString("hex");
  const records = linkNextAttempt(parts, ended, next, () => {
    const { labels } = nextAttemptLabels(parts, ended, next, !unsent);
    const renewed = (start: NomadStart) => ({
      ...start,
      id,
      owner: ended.owner,
      labels: { ...start.labels, ...labels },
    });
    if (!nextPosition) {
      const start = asWaiting(renewed(requireStart(parts, ended.id)));
      writeStart(parts, start);
      return sessions.create(recordOfStart(start));
    }
    const before = readStart(parts, ended.id);
    if (before) writeStart(parts, renewed(before));
    const record = sessions.create(recordOfNextRun(ended, id, { ...before?.labels, ...labels }));
    prepareFiles(parts, files, record);
    return record;
  });
  // Rebuilt from its earlier copy, it would end again, and be followed by a second record of the same run.
  if (!unsent) saveRecordCopy(parts, records[0] as SessionRecord);
  return records;
}

import { type SessionRecord, StoreError } from "@lifesign/store";
import { type StartedJob, type StartOptions, SupervisorError } from "@lifesign/supervisor";
import type { RecordJob } from "../../core/backend.js";
import { isUnwritable } from "../../core/errors.js";
import type { Parts } from "../../core/parts.js";
import { recordOfJob } from "./records.js";

/** If the job was started `for` a session, that session counts as working while the job's command runs. */
export function registerAsActivity({ store }: Parts<"store">, { id, name, labels, process }: StartedJob): void {
  try {
    if (labels.for) store.activities.register({ sessionId: labels.for, process, label: `job ${name ?? id}` });
  } catch (error) {
    // The job has started, and the caller must hear that.
    if (!isUnwritable(error) && !(error instanceof StoreError && error.code === "SESSION_NOT_FOUND")) throw error;
  }
}

function removeIfWritable({ store }: Parts<"store">, { id, revision }: SessionRecord): void {
  try {
    store.sessions.remove(id, revision);
  } catch (error) {
    if (!isUnwritable(error)) throw error;
  }
}

/** Starts a job at once. The record is made before the start is committed, so no process ever runs without one. */
export async function startJob(
  parts: Parts<"supervisor" | "store">,
  options: StartOptions,
  recordJob: RecordJob,
): Promise<string> {
  let record: SessionRecord | undefined;
  try {
    const job = await parts.supervisor.start({
      ...options,
      onIntent(job) {
        record = recordJob(recordOfJob(job));
      },
    });
    registerAsActivity(parts, job);
    return job.id;
  } catch (error) {
    const neverCommitted = error instanceof SupervisorError && error.code === "START_NOT_RECORDED";
    if (record && neverCommitted) removeIfWritable(parts, record);
    throw error;
  }
}

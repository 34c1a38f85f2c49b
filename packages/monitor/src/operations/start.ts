import type { NewSession, SessionRecord, Store } from "@lifesign/store";
import type { StartOptions } from "@lifesign/supervisor";
import { policyOfLabels } from "../backends/job/records.js";
import { assess, assessOne } from "../core/assess.js";
import { attemptDetails, closeStandingFailures, nextAttemptId } from "../core/attempts.js";
import type { JobBackend, RecordJob } from "../core/backend.js";
import { detailIfReadable } from "../core/details.js";
import type { AssessParts, Parts } from "../core/parts.js";
import type { RunOptions } from "../core/run-options.js";
import type { Session } from "../core/session.js";
import { toSession } from "../core/session-view.js";
import { updateSession } from "../core/update-session.js";
import { requireFreeKey } from "./keys.js";
import { refuseHeldName } from "./names.js";
import { requireFreePort } from "./port-holder.js";
import { applyRetentionIfDue } from "./prune.js";

export interface StartRequest {
  backend: Pick<JobBackend, "start">;
  job: StartOptions;
  /** The options as the caller of `run` gave them. A restart has none. */
  asked?: RunOptions;
  /** Stops the job that this one replaces. It is called only once the backend has all that the start needs. */
  stopPrevious?: (releaseSpace: () => void) => Promise<void>;
  /** Runs in the transaction that records the job. If it throws, nothing starts. */
  onRecord?: (id: string) => void;
}

/** `up` starts an ended service as a new job with the same key. That restarts it, and so closes its failure. */
function previousRunOfService(store: Store, { key, details }: NewSession): SessionRecord | undefined {
  const [previous] = key && details?.policy ? store.sessions.list({ key, limit: 1 }) : [];
  const isService = previous?.ending && detailIfReadable(previous, "policy")?.tags?.service;
  return isService && nextAttemptId(previous, "all") === undefined ? previous : undefined;
}

/** Claims a job's name and key, and has its backend start or queue it. */
export async function start(
  parts: AssessParts & Parts<"home" | "retention" | "supervisor" | "requireWritable">,
  { backend, job, asked, stopPrevious, onRecord }: StartRequest,
): Promise<Session> {
  parts.requireWritable("start a job");
  const { store } = parts;
  const recordJob: RecordJob = (fields) =>
    store.transaction(() => {
      onRecord?.(fields.id ?? "");
      refuseHeldName(parts, fields.name);
      const previous = previousRunOfService(store, fields);
      const record = store.sessions.create(fields);
      closeStandingFailures(parts, previous?.id ?? null);
      if (previous)
        updateSession({ store }, previous.id, () => ({
          details: attemptDetails({ next: { type: "attempt", id: record.id, byPolicy: false } }),
        }));
      return record;
    });
  const requireFreeNameAndKey = async () => {
    // A holder that has ended unnoticed gives the name up here. The check in the transaction settles a race.
    if (job.name) await assess(parts, store.sessions.list({ live: true, name: job.name }), { mustSave: true });
    // This saves starting a keeper in vain. `onRecord` may have a better error, so it goes first if there is one.
    if (!onRecord) refuseHeldName(parts, job.name);
    await requireFreeKey(parts, job.labels?.key);
    const { port, queue, after } = policyOfLabels(job.labels ?? {}) ?? {};
    // A job that waits for others may wait for the very one that holds its port.
    if (typeof port === "number" && !queue && !after) await requireFreePort(parts, port);
  };
  const beforeStart = async (releaseSpace: () => void) => {
    await stopPrevious?.(releaseSpace);
    await requireFreeNameAndKey();
  };
  if (!stopPrevious) await requireFreeNameAndKey();
  const id = await backend.start(stopPrevious ? { ...job, beforeStart } : job, recordJob, asked);
  const session = toSession(await assessOne(parts, id, { directOnly: true }));
  await applyRetentionIfDue(parts);
  return session;
}

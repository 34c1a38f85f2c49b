import { type SessionRecord, StoreError } from "@lifesign/store";
import { assessOne } from "../assess.js";
import type { Context } from "../context.js";
import { detail } from "../details.js";
import { MonitorError } from "../errors.js";
import { committedJob, handleOf } from "../job-records.js";
import { awaitedBy, bypassAttempt } from "../policies/chain.js";
import { dropPending } from "../policies/pending.js";
import { resolveRef } from "../resolve.js";
import { type Session, toSession } from "../session.js";

/** A full disk is no reason to refuse: deleting the files is what mends it. */
function refuseIfLocked({ store }: Context): void {
  try {
    store.transaction(() => undefined);
  } catch (error) {
    if (!(error instanceof StoreError && error.code === "STORE_FULL")) throw error;
  }
}

/** Files first: a crash in between leaves a result without a log, which the next removal finishes. */
export async function erase(context: Context, record: SessionRecord): Promise<void> {
  refuseIfLocked(context);
  if (record.details.nomad) (await context.nomad()).files.erase(record.id);
  // A queued job has no keeper, but may have the files of a start that was interrupted.
  const handle = handleOf(record) ?? (detail(record, "putOff") && committedJob(context.supervisor, record.id));
  if (handle) context.supervisor.remove(handle, { force: true });
  if (detail(record, "putOff")) dropPending(context, record.id);
  const { store } = context;
  store.transaction(() => {
    const current = store.sessions.get(record.id);
    if (!current) return;
    bypassAttempt(context, current);
    store.sessions.remove(current.id, current.revision);
  });
}

/** The sessions whose results queued jobs wait on. */
export const awaitedNow = (context: Context) =>
  awaitedBy(context, context.store.sessions.list({ kind: "job", live: true }));

export async function remove(context: Context, ref: string, force: boolean): Promise<Session> {
  context.requireWritable("remove a session");
  // The result, and any restart that it calls for, must be in the store before the files that prove it go.
  const assessment = await assessOne(context, resolveRef(context, ref).id, { mustSave: true });
  const { record, verdict } = assessment;
  if (verdict.state === "unknown" && !force) {
    throw new MonitorError(
      "CANNOT_TELL",
      `Session ${record.id} may still be running, so it is kept unless forced. ${verdict.reason}`,
    );
  }
  // Forgetting what we merely watch harms nothing, whereas a job would run on with no record.
  if (record.kind === "job" && verdict.state !== "ended" && verdict.state !== "unknown") {
    throw new MonitorError("STILL_LIVE", `Job ${record.id} is ${verdict.state}. Stop it first.`);
  }
  if (awaitedNow(context).has(record.id))
    throw new MonitorError("STILL_LIVE", `A queued job waits on the result of ${record.id}.`);
  await erase(context, record);
  return toSession(assessment);
}

import { type SessionRecord, StoreError } from "@lifesign/store";
import { assessOne } from "../core/assess.js";
import { unlinkAttempt } from "../core/attempts.js";
import { awaitedBy } from "../core/dependencies.js";
import { MonitorError } from "../core/errors.js";
import type { Parts, ResolveParts } from "../core/parts.js";
import { findRef } from "../core/resolve.js";
import type { Session } from "../core/session.js";
import { toSession } from "../core/session-view.js";

/** A full disk is no reason to refuse: deleting the files is what mends it. */
function refuseIfLocked({ store }: Parts<"store">): void {
  try {
    store.transaction(() => undefined);
  } catch (error) {
    if (!(error instanceof StoreError && error.code === "STORE_FULL")) throw error;
  }
}

/** Files first: a crash in between leaves a result without a log, which the next removal finishes. */
export async function erase(parts: Parts<"store" | "backends">, record: SessionRecord): Promise<void> {
  refuseIfLocked(parts);
  await parts.backends.of(record).erase?.(record);
  const { store } = parts;
  store.transaction(() => {
    const current = store.sessions.get(record.id);
    if (!current) return;
    unlinkAttempt(parts, current);
    store.sessions.remove(current.id, current.revision);
  });
}

/** The sessions whose results queued jobs wait on. */
export const awaitedNow = (parts: Parts<"store">) =>
  awaitedBy(parts, parts.store.sessions.list({ kind: "job", live: true }));

export async function remove(
  parts: ResolveParts & Parts<"requireWritable">,
  ref: string,
  force: boolean,
): Promise<Session> {
  parts.requireWritable("remove a session");
  // The result, and any restart that it calls for, must be in the store before the files that prove it go.
  const assessment = await assessOne(parts, (await findRef(parts, ref)).id, { mustSave: true });
  const { record, verdict } = assessment;
  if (verdict.state === "unknown" && !force) {
    throw new MonitorError(
      "CANNOT_TELL",
      `Session ${record.id} may still be running, so it is kept unless forced. ${verdict.reason}`,
    );
  }
  // Forgetting what we merely watch harms nothing, whereas a job would run on with no record.
  if (assessment.backend.runs?.(record) && verdict.state !== "ended" && verdict.state !== "unknown") {
    throw new MonitorError("STILL_LIVE", `Job ${record.id} is ${verdict.state}. Stop it first.`);
  }
  if (assessment.leftovers?.length && !force)
    throw new MonitorError(
      "STILL_LIVE",
      `Session ${record.id} has left processes running. Stop it first, or force this.`,
    );
  if (awaitedNow(parts).has(record.id))
    throw new MonitorError("STILL_LIVE", `A queued job waits on the result of ${record.id}.`);
  await erase(parts, record);
  return toSession(assessment);
}

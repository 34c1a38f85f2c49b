import type { SessionRecord } from "@lifesign/store";
import { detailIfReadable } from "../../core/details.js";
import type { Parts } from "../../core/parts.js";

/** Each run hands its jobs on to the next, so few can have any. */
const RUNS_SEARCHED = 20;

/** Gives a session the jobs of its conversation's earlier runs. A run that may still live keeps its own. */
export function inheritJobs({ store, probe }: Parts<"probe" | "store">, heir: SessionRecord): SessionRecord {
  const binding = detailIfReadable(heir, "agent");
  if (!heir.alias || !binding?.kind) return heir;
  for (const earlier of store.sessions.list({ alias: heir.alias, limit: RUNS_SEARCHED })) {
    const theirs = detailIfReadable(earlier, "agent");
    if (earlier.id === heir.id || theirs?.kind !== binding.kind) continue;
    if (!earlier.ending && !(theirs.process && probe.check(theirs.process).verdict === "gone")) continue;
    for (const job of store.sessions.list({ kind: "job", owner: earlier.id })) {
      const stopsWithOwner = detailIfReadable(job, "stopWithOwner")?.id === earlier.id;
      const details = { stopWithOwner: { id: heir.id, process: heir.process && { ...heir.process } } };
      if (job.id !== heir.id)
        store.sessions.update(job.id, job.revision, { owner: heir.id, ...(stopsWithOwner && { details }) });
    }
  }
  return heir;
}

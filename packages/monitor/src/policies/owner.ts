import type { SessionRecord } from "@lifesign/store";
import { assess } from "../core/assess.js";
import { detailIfReadable } from "../core/details.js";
import type { AssessParts } from "../core/parts.js";

/**
 * The ids of those of these jobs that stop with their owner, and whose owner has ended. Only proof counts: an owner
 * that is `unknown`, or whose record was merely removed, keeps its jobs.
 */
export async function jobsWhoseOwnerEnded(parts: AssessParts, jobs: readonly SessionRecord[]): Promise<Set<string>> {
  const owned = jobs.flatMap((job) => {
    const owner = detailIfReadable(job, "stopWithOwner");
    return owner ? [{ id: job.id, owner }] : [];
  });
  const stored = [...new Set(owned.map(({ owner }) => owner.id))].flatMap((id) => parts.store.sessions.get(id) ?? []);
  const states = new Map((await assess(parts, stored)).map(({ record, verdict }) => [record.id, verdict.state]));
  const hasEnded = ({ owner: { id, process } }: (typeof owned)[number]) =>
    states.has(id) ? states.get(id) === "ended" : process !== null && parts.probe.check(process).verdict === "gone";
  return new Set(owned.filter(hasEnded).map(({ id }) => id));
}

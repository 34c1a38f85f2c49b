import { assess } from "../../core/assess.js";
import { forEachLimited } from "../../core/concurrency.js";
import type { AssessParts, Parts } from "../../core/parts.js";
import type { Clusters } from "./clusters.js";
import { downloadLog } from "./download.js";
import { placementOf } from "./placement.js";
import { readRecordCopy } from "./record-copies.js";

/** Nomad announces no new output, so the log of a running job is copied on a timer. */
const EVERY_MS = { running: 15_000, ended: 3_500 };
const AT_ONCE = 8;
/** One slow node or long log must not keep the others waiting. The next round goes on where this one stopped. */
const TURN_MS = 10_000;
const POLL_MS = 1_000;

/** Stores the results of jobs on Nomad, and copies their logs. Those that have ended go first. */
export async function collect(
  parts: AssessParts & Parts<"home" | "readOnly" | "until">,
  clusters: Clusters,
): Promise<{ againInMs: number }> {
  clusters.collectedAt ??= new Map();
  const { files, collectedAt } = clusters;
  // The last job that needed them may have been called off before it was sent.
  files.deleteUnneededCredentials();
  const unfetched = new Set(files.unfetched());
  for (const id of collectedAt.keys()) if (!unfetched.has(id)) collectedAt.delete(id);
  // A job is marked as unfetched in the transaction that records it, so a missing record is confirmed under the lock.
  // Its files stay if the record can be rebuilt from them.
  const { store } = parts;
  const eraseUnlessLost = (id: string) => readRecordCopy(parts, id) || files.erase(id);
  const recordOf = (id: string) =>
    store.sessions.get(id) ?? store.transaction(() => store.sessions.get(id) ?? void eraseUnlessLost(id));
  const seen = await assess(
    parts,
    [...unfetched].flatMap((id) => recordOf(id) ?? []),
  );
  const due = seen.flatMap(({ record, verdict: { state } }) => {
    const ended = state === "ended";
    const last = collectedAt.get(record.id) ?? { at: performance.now(), ended: false };
    collectedAt.set(record.id, last);
    const waited = performance.now() - last.at >= EVERY_MS[ended ? "ended" : "running"];
    const isDue = ended ? waited || !last.ended : waited && state === "running";
    return isDue && placementOf(record) ? { record, ended } : [];
  });
  const turn = AbortSignal.timeout(TURN_MS);
  const lastTry = ({ record }: (typeof due)[number]) => collectedAt.get(record.id)?.at ?? 0;
  due.sort((a, b) => Number(b.ended) - Number(a.ended) || lastTry(a) - lastTry(b));
  await forEachLimited(due, AT_ONCE, async ({ record, ended }) => {
    if (turn.aborted) return;
    await downloadLog(parts, clusters, record, ended, turn);
    collectedAt.set(record.id, { at: performance.now(), ended });
  });
  return { againInMs: unfetched.size > 0 ? POLL_MS : Number.POSITIVE_INFINITY };
}

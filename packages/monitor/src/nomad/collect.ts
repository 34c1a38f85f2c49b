import { assess } from "../assess.js";
import type { Context } from "../context.js";
import { copyHome } from "./copy.js";
import { lostRecords } from "./kept-records.js";
import { placementOf } from "./placement.js";

/** Nomad announces no new output, so the log of a running job is copied on a timer. */
const EVERY_MS = { running: 15_000, ended: 3_500 };
const AT_ONCE = 8;
/** One slow node or long log must not keep the others waiting. The next round goes on where this one stopped. */
const TURN_MS = 10_000;
const LOOK_MS = 1_000;

/** Stores the results of jobs on Nomad, and copies their logs. Those that have ended go first. */
export async function collect(context: Context): Promise<{ againInMs: number }> {
  const clusters = await context.nomad();
  clusters.collectedAt ??= new Map();
  const { files, collectedAt } = clusters;
  const owed = new Set(files.owed());
  for (const id of collectedAt.keys()) if (!owed.has(id)) collectedAt.delete(id);
  // In a transaction, as a job is marked within the one that records it. A lost record may yet be rebuilt.
  const { store } = context;
  const forget = (id: string) => lostRecords(context, store).some((lost) => lost.id === id) || files.erase(id);
  const recordOf = (id: string) =>
    store.sessions.get(id) ?? store.transaction(() => store.sessions.get(id) ?? void forget(id));
  const seen = await assess(
    context,
    [...owed].flatMap((id) => recordOf(id) ?? []),
  );
  const due = seen.flatMap(({ record, verdict: { state } }) => {
    const ended = state === "ended";
    const last = collectedAt.get(record.id) ?? { at: performance.now(), ended: false };
    collectedAt.set(record.id, last);
    const waited = performance.now() - last.at >= EVERY_MS[ended ? "ended" : "running"];
    const placement = placementOf(record);
    return placement && (ended ? waited || !last.ended : waited && state === "running") ? { placement, ended } : [];
  });
  const turn = AbortSignal.timeout(TURN_MS);
  const lastTry = ({ placement }: (typeof due)[number]) => collectedAt.get(placement.job.id)?.at ?? 0;
  due.sort((a, b) => Number(b.ended) - Number(a.ended) || lastTry(a) - lastTry(b));
  const worker = async () => {
    for (let next = due.shift(); next && !turn.aborted; next = due.shift()) {
      await copyHome(context, next.placement, next.ended, turn);
      collectedAt.set(next.placement.job.id, { at: performance.now(), ended: next.ended });
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, worker));
  return { againInMs: owed.size > 0 ? LOOK_MS : Number.POSITIVE_INFINITY };
}

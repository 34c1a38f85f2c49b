import type { SessionRecord } from "@lifesign/store";
import { assess } from "../assess.js";
import { isConfigError } from "../config/load.js";
import type { Context } from "../context.js";
import { detail } from "../details.js";
import { awaitsStart } from "./chain.js";
import { launch } from "./launch.js";
import { DEFAULT_QUEUE, type QueueSettings, readQueues } from "./queues.js";

const AT_ONCE = 8;

/** Starts what is due and has room, oldest first. Gives the time at which more becomes due by the clock alone. */
export async function startDue(context: Context, live: SessionRecord[]): Promise<number> {
  const managed = live.filter((record) => awaitsStart(record) || detail(record, "policy")?.queue).reverse();
  if (managed.length === 0) return Number.POSITIVE_INFINITY;
  // What fails for some jobs must not hold back the others, so it is thrown last.
  const failures: unknown[] = [];
  let queues: Map<string, QueueSettings> | undefined;
  try {
    queues = readQueues(context);
  } catch (error) {
    if (!isConfigError(error)) throw error;
    failures.push(error);
  }
  const taken = new Map<string, number>();
  const take = (queue: string | undefined) => queue && taken.set(queue, (taken.get(queue) ?? 0) + 1);
  const hasRoom = (queue: string | undefined) =>
    !queue || (queues !== undefined && (taken.get(queue) ?? 0) < (queues.get(queue) ?? DEFAULT_QUEUE).limit);

  const seen = await assess(context, managed, { mustSave: true });
  // A job whose state is unknown keeps its place: it may be running.
  for (const { record, verdict } of seen) {
    if (verdict.state !== "queued" && verdict.state !== "ended") take(detail(record, "policy")?.queue);
  }
  const due: SessionRecord[] = [];
  let next = Number.POSITIVE_INFINITY;
  for (const { record, evidence, plan, verdict } of seen) {
    const { name, notBefore } = evidence.queue ?? {};
    if (verdict.state === "queued" && notBefore && notBefore > evidence.now) next = Math.min(next, notBefore);
    if (!plan.start || !hasRoom(name ?? undefined)) continue;
    take(name ?? undefined);
    due.push(record);
  }

  const worker = async () => {
    for (let record = due.shift(); record; record = due.shift())
      await launch(context, record).catch((error) => failures.push(error));
  };
  // All are settled first, so that no start is still under way when the next round counts places.
  await Promise.all(Array.from({ length: AT_ONCE }, worker));
  if (failures.length > 0) throw failures[0];
  return next;
}

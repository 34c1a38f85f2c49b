import type { SessionRecord } from "@lifesign/store";
import { type Job, SupervisorError } from "@lifesign/supervisor";
import { amend } from "../amend.js";
import { assess } from "../assess.js";
import type { Context } from "../context.js";
import { detail } from "../details.js";
import { MonitorError } from "../errors.js";
import { registerAsActivity } from "../operations/start.js";
import { awaitsStart } from "./chain.js";
import { dropPending, readPending } from "./pending.js";
import { DEFAULT_QUEUE, readQueues } from "./queues.js";

const AT_ONCE = 8;

class Overtaken extends Error {}

/** The record takes its keeper in the same moment as the start is committed, unless it was stopped or paused first. */
function claim(context: Context, { id, keeper }: Job): void {
  const claimed = amend(context, id, (record) => {
    const queue = detail(record, "policy")?.queue;
    if (!awaitsStart(record) || record.keeper || (queue && readQueues(context).get(queue)?.paused))
      throw new Overtaken();
    return { keeper, state: "starting" };
  });
  if (!claimed) throw new Overtaken();
}

async function launch(context: Context, { id }: SessionRecord): Promise<void> {
  let failure: string | undefined;
  try {
    const start = readPending(context, id);
    registerAsActivity(context, await context.supervisor.start({ ...start, onIntent: (job) => claim(context, job) }));
    dropPending(context, id);
  } catch (error) {
    if (error instanceof Overtaken) return;
    const code = error instanceof SupervisorError || error instanceof MonitorError ? error.code : undefined;
    if (code === "RECIPE_LOST" || code === "INVALID_OPTION") failure = (error as Error).message;
    // A start that failed or was not confirmed has files that say so. After any other fault the job stays queued.
    else if (code !== "START_FAILED" && code !== "START_UNCONFIRMED") throw error;
  }
  const current = context.store.sessions.get(id);
  await assess(context, current ? [current] : [], { startFailure: failure });
}

/** Starts what is due and has room, oldest first. Gives the time at which more becomes due by the clock alone. */
export async function startDue(context: Context, live: SessionRecord[]): Promise<number> {
  const managed = live.filter((record) => awaitsStart(record) || detail(record, "policy")?.queue).reverse();
  if (managed.length === 0) return Number.POSITIVE_INFINITY;
  const queues = readQueues(context);
  const taken = new Map<string, number>();
  const take = (queue: string | undefined) => queue && taken.set(queue, (taken.get(queue) ?? 0) + 1);
  const hasRoom = (queue: string | undefined) =>
    !queue || (taken.get(queue) ?? 0) < (queues.get(queue) ?? DEFAULT_QUEUE).limit;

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
    for (let record = due.shift(); record; record = due.shift()) await launch(context, record);
  };
  // All are settled first, so that no start is still under way when the next round counts places.
  const results = await Promise.allSettled(Array.from({ length: AT_ONCE }, worker));
  for (const result of results) if (result.status === "rejected") throw result.reason;
  return next;
}

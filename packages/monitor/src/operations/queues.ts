import { assess } from "../assess.js";
import type { Context } from "../context.js";
import { detail } from "../details.js";
import { accept, queueLimit, queueName } from "../policies/policy.js";
import { DEFAULT_QUEUE, type QueueSettings, readQueues, writeQueues } from "../policies/queues.js";

export interface Queue extends QueueSettings {
  name: string;
  /** The jobs that hold a place: all that have begun and are not proved to have ended. */
  running: number;
  queued: number;
}

/** Each queue that has settings or live jobs. */
export async function listQueues(context: Context): Promise<Queue[]> {
  const settings = readQueues(context);
  const members = context.store.sessions
    .list({ kind: "job", live: true })
    .filter((job) => detail(job, "policy")?.queue);
  const live = (await assess(context, members)).filter(({ verdict }) => verdict.state !== "ended");
  const jobs = live.map(({ record, verdict }) => ({
    queue: detail(record, "policy")?.queue ?? "",
    state: verdict.state,
  }));
  return [...new Set([...settings.keys(), ...jobs.map(({ queue }) => queue)])].sort().map((name) => {
    const own = jobs.filter(({ queue }) => queue === name);
    const queued = own.filter(({ state }) => state === "queued").length;
    return { name, ...(settings.get(name) ?? DEFAULT_QUEUE), running: own.length - queued, queued };
  });
}

export async function setQueue(context: Context, name: string, changes: Partial<QueueSettings>): Promise<Queue> {
  context.requireWritable("change a queue");
  accept(queueName, name, "queue");
  const { sessions } = context.store;
  // The store's write lock orders this against other changes, and against each start's last look at the queue.
  const settings = context.store.transaction(() => {
    const queues = readQueues(context);
    const before = queues.get(name) ?? DEFAULT_QUEUE;
    const after = {
      limit: accept(queueLimit, changes.limit ?? before.limit, "limit"),
      paused: Boolean(changes.paused ?? before.paused),
    };
    // Setting the defaults again is how a queue is forgotten, such as one whose name was mistyped.
    if (after.limit === DEFAULT_QUEUE.limit && after.paused === DEFAULT_QUEUE.paused) queues.delete(name);
    else queues.set(name, after);
    writeQueues(context, queues);
    // An event in the history is what wakes the daemon.
    const next = sessions
      .list({ kind: "job", live: true })
      .findLast((job) => !job.keeper && detail(job, "policy")?.queue === name);
    if (next) sessions.update(next.id, next.revision, {}, { type: "queue", data: { name, ...after } });
    return after;
  });
  const listed = (await listQueues(context)).find((queue) => queue.name === name);
  const changed = listed ?? { name, ...settings, running: 0, queued: 0 };
  if (changed.queued > 0 && !changed.paused) await context.ensureDaemon?.();
  return changed;
}

import { checkValue } from "@lifesign/internal/job-options/check";
import { DEFAULT_QUEUE, QUEUE_LIMIT, type QueueSettings, readQueues, writeQueues } from "../backends/queued/queues.js";
import { detailIfReadable } from "../core/details.js";
import type { AssessParts, Parts } from "../core/parts.js";
import { invalidOption } from "../core/policy.js";
import { checkQueueName } from "../core/queue-name.js";
import { emptyQueue, jobsByQueue, type QueueCounts } from "./queue-jobs.js";

export interface Queue extends QueueSettings, QueueCounts {
  name: string;
}

/** Each queue that has settings, live jobs, open failures or jobs that ended in the past day. */
export async function listQueues(parts: AssessParts & Parts<"home">): Promise<Queue[]> {
  const settings = readQueues(parts);
  const jobs = await jobsByQueue(parts);
  return [...new Set([...settings.keys(), ...jobs.keys()])]
    .sort()
    .map((name) => ({ name, ...(settings.get(name) ?? DEFAULT_QUEUE), ...(jobs.get(name) ?? emptyQueue()).counts }));
}

export async function setQueue(
  parts: AssessParts & Parts<"home" | "ensureDaemon" | "requireWritable">,
  name: string,
  changes: Partial<QueueSettings>,
): Promise<Queue> {
  parts.requireWritable("change a queue");
  checkQueueName(name);
  checkValue("limit", QUEUE_LIMIT, changes.limit ?? QUEUE_LIMIT.min, invalidOption);
  const { sessions } = parts.store;
  // The store's write lock orders this against other changes, and against each start's last look at the queue.
  const settings = parts.store.transaction(() => {
    const queues = readQueues(parts);
    const before = queues.get(name) ?? DEFAULT_QUEUE;
    const after = {
      limit: changes.limit ?? before.limit,
      paused: Boolean(changes.paused ?? before.paused),
    };
    // Setting the defaults again is how a queue is forgotten, such as one whose name was mistyped.
    if (after.limit === DEFAULT_QUEUE.limit && after.paused === DEFAULT_QUEUE.paused) queues.delete(name);
    else queues.set(name, after);
    writeQueues(parts, queues);
    // An event in the history is what wakes the daemon.
    const next = sessions
      .list({ kind: "job", live: true })
      .findLast((job) => !job.keeper && detailIfReadable(job, "policy")?.queue === name);
    if (next) sessions.update(next.id, next.revision, {}, { type: "queue", data: { name, ...after } });
    return after;
  });
  const listed = (await listQueues(parts)).find((queue) => queue.name === name);
  const changed = listed ?? { name, ...settings, ...emptyQueue().counts };
  if (changed.queued > 0 && !changed.paused) await parts.ensureDaemon?.();
  return changed;
}

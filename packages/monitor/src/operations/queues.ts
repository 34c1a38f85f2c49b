import { checkValue } from "@lifesign/internal/job-options/check";
import { JOB_OPTIONS } from "@lifesign/internal/job-options/table";
import { DEFAULT_QUEUE, QUEUE_LIMIT, type QueueSettings, readQueues, writeQueues } from "../backends/queued/queues.js";
import { assess } from "../core/assess.js";
import { detailIfReadable } from "../core/details.js";
import type { AssessParts, Parts } from "../core/parts.js";
import { invalidOption } from "../core/policy.js";

export interface Queue extends QueueSettings {
  name: string;
  /** The jobs that hold a place: all that have begun and are not proved to have ended. */
  running: number;
  queued: number;
}

/** Each queue that has settings or live jobs. */
export async function listQueues(parts: AssessParts & Parts<"home">): Promise<Queue[]> {
  const settings = readQueues(parts);
  const members = parts.store.sessions
    .list({ kind: "job", live: true })
    .filter((job) => detailIfReadable(job, "policy")?.queue);
  const live = (await assess(parts, members)).filter(({ verdict }) => verdict.state !== "ended");
  const jobs = live.map(({ record, verdict }) => ({
    queue: detailIfReadable(record, "policy")?.queue ?? "",
    state: verdict.state,
  }));
  return [...new Set([...settings.keys(), ...jobs.map(({ queue }) => queue)])].sort().map((name) => {
    const own = jobs.filter(({ queue }) => queue === name);
    const queued = own.filter(({ state }) => state === "queued").length;
    return { name, ...(settings.get(name) ?? DEFAULT_QUEUE), running: own.length - queued, queued };
  });
}

export async function setQueue(
  parts: AssessParts & Parts<"home" | "ensureDaemon" | "requireWritable">,
  name: string,
  changes: Partial<QueueSettings>,
): Promise<Queue> {
  parts.requireWritable("change a queue");
  checkValue("queue", JOB_OPTIONS.queue, name, invalidOption);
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
  const changed = listed ?? { name, ...settings, running: 0, queued: 0 };
  if (changed.queued > 0 && !changed.paused) await parts.ensureDaemon?.();
  return changed;
}

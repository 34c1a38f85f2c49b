// Which jobs a queue's totals cover, and how they stand.
import type { SessionRecord } from "@lifesign/store";
import { readQueues } from "../backends/queued/queues.js";
import { assess, currentSessions } from "../core/assess.js";
import { nextAttemptId } from "../core/attempts.js";
import { MonitorError } from "../core/errors.js";
import { isOpenFailure, OPEN_FAILURES } from "../core/open-failure.js";
import type { AssessParts, Parts } from "../core/parts.js";
import { inQueue, queueOf } from "../core/queue-name.js";
import { RECENT } from "./list.js";

/** Each job counts once, by its latest attempt. */
export interface QueueCounts {
  /** The jobs that hold a place: all that have begun and are not proved to have ended. */
  running: number;
  queued: number;
  succeeded: number;
  /** Its open failures. */
  failed: number;
  /** Those that were stopped or called off. */
  stopped: number;
}

export interface QueueJobs {
  /** Oldest first. */
  records: SessionRecord[];
  counts: QueueCounts;
}

export const emptyQueue = (): QueueJobs => ({
  records: [],
  counts: { running: 0, queued: 0, succeeded: 0, failed: 0, stopped: 0 },
});

/** The count that an ended job adds to. An acknowledged failure adds to none. */
function resultOf(record: SessionRecord): keyof QueueCounts | undefined {
  const outcome = record.ending?.outcome;
  if (outcome === "succeeded" || outcome === "stopped") return outcome;
  return isOpenFailure(record) ? "failed" : undefined;
}

/**
 * The jobs of one queue or of each: the live ones, every open failure, and those that ended in the past day. For a
 * batch that takes longer than a day, that reaches back to when its jobs were queued.
 */
export async function jobsByQueue(parts: AssessParts, name?: string): Promise<Map<string, QueueJobs>> {
  const sessions = currentSessions(parts);
  const isNamed = inQueue(name);
  const isMember = (record: SessionRecord) => queueOf(record) !== undefined && isNamed(record);
  const assessed = await assess(parts, sessions.list({ kind: "job", live: true }).filter(isMember));
  const states = new Map(assessed.map(({ record, verdict }) => [record.id, verdict.state]));
  // What has just been found ended may not have been saved.
  const justEnded = new Map(assessed.flatMap(({ record }) => (record.ending ? [[record.id, record] as const] : [])));

  // One query gives the live and the ended, so that an attempt that is queued meanwhile cannot fall between two.
  const dayAgo = Date.now() - RECENT.ms;
  const recent = sessions.list({ kind: "job", endedSince: dayAgo }).filter(isMember);
  const reach = new Map<string | undefined, number>();
  for (const job of recent) reach.set(queueOf(job), Math.min(reach.get(queueOf(job)) ?? dayAgo, job.createdAt));
  const earliest = Math.min(dayAgo, ...reach.values());
  const isInReach = (job: SessionRecord) => (job.ending?.noticedAt ?? 0) >= (reach.get(queueOf(job)) ?? dayAgo);
  const older = [
    ...(earliest < dayAgo ? sessions.list({ kind: "job", live: false, endedSince: earliest }).filter(isInReach) : []),
    ...sessions.list(OPEN_FAILURES),
  ].filter((job) => isMember(job) && (job.ending?.noticedAt ?? dayAgo) < dayAgo);

  const queues = new Map<string, QueueJobs>();
  const stored = [...new Map([...recent, ...older].map((job) => [job.id, job])).values()];
  for (const job of stored.reverse().sort((a, b) => a.createdAt - b.createdAt)) {
    const record = job.ending ? job : (justEnded.get(job.id) ?? job);
    if (record.ending && nextAttemptId(record, "all") !== undefined && !isOpenFailure(record)) continue;
    const queue = queues.get(queueOf(record) ?? "") ?? emptyQueue();
    queues.set(queueOf(record) ?? "", queue);
    queue.records.push(record);
    const liveCount = (states.get(record.id) ?? record.state) === "queued" ? "queued" : "running";
    const count = record.ending ? resultOf(record) : liveCount;
    if (count) queue.counts[count]++;
  }
  return queues;
}

/** As `jobsByQueue` for one queue. A name that nothing has used is refused, as it would pass for a finished queue. */
export async function jobsOfQueue(parts: AssessParts & Parts<"home">, name: string): Promise<QueueJobs> {
  const jobs = (await jobsByQueue(parts, name)).get(name);
  if (jobs) return jobs;
  if (readQueues(parts).has(name) || parts.store.sessions.list({ kind: "job" }).some(inQueue(name)))
    return emptyQueue();
  throw new MonitorError(
    "QUEUE_NOT_FOUND",
    `No job is kept of a queue named "${name}". \`lifesign queue\` lists the queues.`,
  );
}

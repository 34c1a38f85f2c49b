import { DEFAULT_QUEUE, readQueues } from "../backends/queued/queues.js";
import { assess } from "../core/assess.js";
import { isOpenFailure } from "../core/open-failure.js";
import type { AssessParts, Parts } from "../core/parts.js";
import { checkQueueName } from "../core/queue-name.js";
import type { Session } from "../core/session.js";
import { toSession } from "../core/session-view.js";
import { nextPoll, pauseAfterLook } from "../core/wait.js";
import { jobsOfQueue } from "./queue-jobs.js";
import type { Queue } from "./queues.js";
import type { WaitOptions } from "./wait.js";

export interface QueueWaitOptions extends WaitOptions {
  /** Called at the first look, and whenever the queue's counts or settings have changed. */
  onProgress?: (queue: Queue) => void;
}

export interface QueueWaitResult {
  /** `met`: no job of the queue runs or waits. That says nothing of their results. */
  verdict: "met" | "timed-out";
  queue: Queue;
  /** The queue's open failures, in the order in which they were queued. */
  failures: Session[];
}

const LOOK_EVERY_MS = 200;

export async function waitForQueue(
  parts: AssessParts & Parts<"home" | "until">,
  name: string,
  { timeoutMs = Number.POSITIVE_INFINITY, signal, onProgress }: QueueWaitOptions,
): Promise<QueueWaitResult> {
  checkQueueName(name);
  const deadline = performance.now() + timeoutMs;
  const cancelled = parts.until(signal);
  for (let reported = ""; ; ) {
    const lookedAt = performance.now();
    const { records, counts } = await jobsOfQueue(parts, name);
    const queue = { name, ...(readQueues(parts).get(name) ?? DEFAULT_QUEUE), ...counts };
    if (reported !== JSON.stringify(queue)) onProgress?.(queue);
    reported = JSON.stringify(queue);
    const isEmpty = counts.running + counts.queued === 0;
    if (isEmpty || performance.now() >= deadline) {
      const failures = (await assess(parts, records.filter(isOpenFailure))).map(toSession);
      return { verdict: isEmpty ? "met" : "timed-out", queue, failures };
    }
    await nextPoll(
      cancelled,
      Math.min(pauseAfterLook(lookedAt, LOOK_EVERY_MS), Math.max(1, deadline - performance.now())),
    );
  }
}

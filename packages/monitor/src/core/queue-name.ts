import { checkValue } from "@lifesign/internal/job-options/check";
import { JOB_OPTIONS } from "@lifesign/internal/job-options/table";
import type { SessionRecord } from "@lifesign/store";
import type { Scope } from "@lifesign/supervisor";
import { detailIfReadable } from "./details.js";
import { invalidOption } from "./policy.js";

export interface JobScope extends Scope {
  /** Only the jobs of this queue. */
  queue?: string;
}

export const queueOf = (record: SessionRecord) => detailIfReadable(record, "policy")?.queue;

export function checkQueueName(name: string): void {
  checkValue("queue", JOB_OPTIONS.queue, name, invalidOption);
}

/** A test for the jobs of a queue. Without a name, every record passes. */
export function inQueue(name: string | undefined): (record: SessionRecord) => boolean {
  if (name === undefined) return () => true;
  checkQueueName(name);
  return (record) => queueOf(record) === name;
}

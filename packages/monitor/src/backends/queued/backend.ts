import type { StopCause } from "@lifesign/reconcile";
import type { SessionRecord } from "@lifesign/store";
import type { JobBackend, StopAnswer } from "../../core/backend.js";
import { wasNeverDequeued } from "../../core/dependencies.js";
import { detail } from "../../core/details.js";
import { CANCELLED } from "../../core/evidence.js";
import type { AssessParts, Parts } from "../../core/parts.js";
import { type LocalJobBackend, POLICIES_PAUSED } from "../job/backend.js";
import { enqueue } from "./enqueue.js";
import { queueEvidence } from "./evidence.js";
import { queuedLog } from "./log.js";
import { findLostQueuedJobs } from "./rebuild.js";
import { queuedTerminal } from "./terminal.js";

/** The answer to a stop of a job that nothing but its record keeps going. */
export function cancelStart(record: SessionRecord, cause: StopCause | undefined): StopAnswer {
  // Throws if the cancellation could not be saved, because the policy cannot be read.
  detail(record, "policy");
  return { result: { verdict: "stopped" }, knowledge: { ...CANCELLED, stopCause: cause } };
}

/**
 * A job that waits for a queue, for other sessions, for a time or for a change, until its command is seen to start.
 * For the last moments of that it has a keeper, which the local job's backend deals with.
 */
export function queuedBackend(
  parts: AssessParts & Parts<"home" | "supervisor" | "policyLock" | "until">,
  job: LocalJobBackend,
): JobBackend {
  return {
    ...job,
    owns: wasNeverDequeued,
    start: (options, recordJob) => enqueue(parts, options, recordJob),
    async gather(records) {
      const keepers = await job.gather(records);
      return queueEvidence(parts, records).map((queue, index) => Object.assign(keepers[index] ?? {}, { queue }));
    },
    isCancellable: ({ keeper, ending }) => !keeper && !ending,
    stop: async (record, options, cause) =>
      record.keeper || record.ending ? job.stop(record, options, cause) : cancelStart(record, cause),
    log: (record) => queuedLog(parts, record, job.log),
    terminal: queuedTerminal(parts, job.terminal),
    warningWithoutDaemon: () => POLICIES_PAUSED,
    findLost: (store) => findLostQueuedJobs(parts, store),
  };
}

import type { QueueEvidence } from "@lifesign/reconcile";
import type { SessionRecord } from "@lifesign/store";
import { detailIfReadable, unreadableDetails } from "../../core/details.js";
import type { Parts } from "../../core/parts.js";
import { waitsForSchedule } from "../../core/schedule.js";
import { tryReadQueues } from "./queues.js";

/** What each of these jobs waits for. The assessment fills in `after`, once it has judged the sessions that it names. */
export function queueEvidence(
  parts: Parts<"home" | "policyLock">,
  records: readonly SessionRecord[],
): (QueueEvidence | undefined)[] {
  const attended = parts.policyLock.isHeld();
  let queues: ReturnType<typeof tryReadQueues> | undefined;
  const isPaused = (name: string): QueueEvidence["paused"] => {
    queues ??= tryReadQueues(parts);
    // A listing goes on without the file. Starting does not, and reports it.
    return queues instanceof Error ? "unknown" : (queues.get(name)?.paused ?? false);
  };
  return records.map((record) => {
    const policy = detailIfReadable(record, "policy");
    // A job that started without its policy would skip its queue, or run before what it depends on.
    if (!policy || unreadableDetails(record, ["putOff", "stopWithOwner"]).length > 0) return undefined;
    const { queue: name = null, notBefore = null, restart } = policy;
    return {
      name,
      notBefore,
      awaitsChange: policy.filesSeenAt !== undefined,
      scheduled: waitsForSchedule(policy),
      attended,
      paused: name !== null && isPaused(name),
      after: [],
      heldFor: detailIfReadable(record, "heldFor"),
      setback: detailIfReadable(record, "setback"),
      restart: restart?.count ? restart : undefined,
    };
  });
}

import { formatDuration } from "@lifesign/format";
import type { Evidence, QueueEvidence } from "../evidence.js";
import type { Stored } from "../record.js";
import { describeRuns, describeStopCause, type StopCause, timeText } from "../stop-cause.js";
import { endedUnseen, type Finding, neverRan, type Rule } from "./rule.js";

/** A start that was interrupted before the command ran is simply made again. */
function waitingToStart(record: Stored, { queue, job }: Evidence): QueueEvidence | undefined {
  return queue && (!job || (job.keeper.verdict === "gone" && neverRan(record, job))) ? queue : undefined;
}

/** The time or the change that the job still waits for, as a clause. */
function delayOf({ notBefore, restart, scheduled, awaitsChange }: QueueEvidence, now: number): string | undefined {
  if (notBefore === null) return awaitsChange ? "It waits for a change to its files" : undefined;
  if (notBefore <= now) return undefined;
  const left = formatDuration(Math.ceil((notBefore - now) / 1000) * 1000, { tenths: false });
  if (restart) return `It waits up to ${left} for restart ${restart.count} of ${restart.max}`;
  return scheduled ? `It is scheduled for ${timeText(notBefore)}, in ${left}` : `It waits up to ${left} for its start`;
}

/** What the job still waits for, as a clause. Undefined if it waits for nothing, or only for a place in its queue. */
function obstacleOf(queue: QueueEvidence, now: number): string | undefined {
  const { after, paused, name } = queue;
  const pending = after.filter(({ outcome }) => outcome !== "succeeded").map(({ id }) => id);
  if (pending.length > 0) return `It waits for ${pending.join(", ")} to succeed`;
  const delay = delayOf(queue, now);
  if (delay) return delay;
  if (queue.heldFor) return `After the reboot it waits for ${queue.heldFor} to be ready`;
  if (paused === "unknown") return `The settings of its queue ${name} cannot be read`;
  return paused ? `Its queue ${name} is paused` : undefined;
}

function cancelled(cause: StopCause | undefined, now: number): Finding {
  if (cause?.type === "skipped" || cause?.type === "missed")
    return endedUnseen("not-started", `${describeRuns(cause)} ${cause.type}, ${describeStopCause(cause)}.`, now);
  return endedUnseen("stopped", "It was stopped on request before it started.", now);
}

const startCalledOff: Rule = {
  name: "start-called-off",
  apply(record, evidence) {
    const queue = waitingToStart(record, evidence);
    if (!queue) return undefined;
    if (evidence.stop === "confirmed") return cancelled(queue.stopCause, evidence.now);
    if (queue.failure) return endedUnseen("not-started", queue.failure, evidence.now);
    const unmet = queue.after.find(({ outcome }) => outcome !== null && outcome !== "succeeded");
    if (!unmet) return undefined;
    const why = unmet.outcome === "removed" ? "has been removed" : `ended as ${unmet.outcome}`;
    return endedUnseen("not-started", `It was to run after ${unmet.id} succeeded, but that ${why}.`, evidence.now);
  },
};

const queued: Rule = {
  name: "queued",
  apply(record, evidence) {
    const queue = waitingToStart(record, evidence);
    if (!queue) return undefined;
    const turn = queue.name === null ? "It is due to start" : `It waits for its turn in the queue ${queue.name}`;
    const submits = queue.forNomad ? "; this machine's daemon submits it to Nomad then" : "";
    const stalled = queue.attended ? submits : "; the daemon is not running, so nothing starts it until that does";
    const setback = queue.setback ? `; the last try to start it failed (${queue.setback})` : "";
    return { state: "queued", reason: `${obstacleOf(queue, evidence.now) ?? turn}${setback}${stalled}.` };
  },
};

export const QUEUE_RULES: readonly Rule[] = [startCalledOff, queued];

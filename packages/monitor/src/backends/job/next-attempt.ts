import { pickOptions } from "@lifesign/internal/job-options/entries";
import type { Plan } from "@lifesign/reconcile";
import type { SessionRecord } from "@lifesign/store";
import { type StartOptions, SupervisorError } from "@lifesign/supervisor";
import { type Attempt, attemptDetails, decisiveAttempt } from "../../core/attempts.js";
import { detail } from "../../core/details.js";
import { UnusableRecordError } from "../../core/errors.js";
import { isOpenFailure } from "../../core/open-failure.js";
import type { Parts } from "../../core/parts.js";
import type { Policy } from "../../core/policy.js";
import { policyLabels } from "../../core/stored-policy.js";
import { hasPending, readPending, writePending } from "./pending.js";
import { nextWait } from "./repetition.js";

/**
 * The options that start a job again, and the policy among their labels. `next` is what a policy planned, and undefined
 * for a manual restart. The new attempt waits for the job's dependencies only if this attempt never began.
 */
export function nextAttemptOptions(
  parts: Parts<"home" | "supervisor" | "store">,
  record: SessionRecord,
  next: Plan["restart"],
  env?: StartOptions["env"],
): { options: StartOptions & { cwd: string }; policy: Policy } {
  const { id } = record;
  const { supervisor, store } = parts;
  const started = record.startedAt !== null || !hasPending(parts, id);
  const before = started ? { ...supervisor.get(id), env: env ?? supervisor.environment(id) } : readPending(parts, id);
  const current = detail(record, "policy") ?? {};
  const { after, restart, notBefore: _, filesSeenAt: __, ...rest } = current;
  const policy = {
    ...rest,
    after: record.keeper ? undefined : after?.map((id) => decisiveAttempt(id, store.sessions.get, "all").id),
    restart: restart && { ...restart, count: next?.count ?? 0 },
    ...nextWait(record, current, next),
  };
  const stopWithOwner = detail(record, "stopWithOwner");
  const options = {
    ...pickOptions(before, "launch", "job"),
    env: env ?? before.env,
    conditions: before.conditions,
    // The record has the owner of today: a conversation that was resumed takes over its jobs.
    owner: record.owner,
    labels: {
      ...before.labels,
      ...(stopWithOwner && { stopWithOwner: JSON.stringify(stopWithOwner) }),
      restartOf: id,
      ...policyLabels(policy),
    },
  };
  return { options, policy };
}

/**
 * Queues the next attempt of a job whose end has just been stored. It is called in that same transaction, by
 * whichever process saw the end, so no crash can double or drop an attempt. Gives both records.
 */
export function queueNextAttempt(
  parts: Parts<"home" | "supervisor" | "store">,
  ended: SessionRecord,
  next: NonNullable<Plan["restart"]>,
): SessionRecord[] {
  const { sessions } = parts.store;
  const link = (attempt: Partial<Attempt>, more: SessionRecord["details"] = {}) =>
    sessions.update(ended.id, ended.revision, { details: { ...attemptDetails(attempt), ...more } }) ?? ended;
  try {
    const { options, policy } = nextAttemptOptions(parts, ended, next);
    const queued = sessions.create(writePending(parts, parts.supervisor.prepare(options)));
    const wasSkipped = detail(ended, "policy")?.run?.overlappedUntil !== undefined;
    const failureStands = (next.run !== undefined || next.onChange === "only") && isOpenFailure(ended) && !wasSkipped;
    return [
      link(
        { next: { type: "attempt", id: queued.id, byPolicy: true, failureStands } },
        policy.cron ? { pastRun: true } : {},
      ),
      queued,
    ];
  } catch (error) {
    if (!(error instanceof SupervisorError || error instanceof UnusableRecordError)) throw error;
    return [link({ gaveUp: `it cannot be restarted (${error.detail})` })];
  }
}

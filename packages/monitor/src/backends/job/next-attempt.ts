import { pickOptions } from "@lifesign/internal/job-options/entries";
import type { Plan } from "@lifesign/reconcile";
import type { SessionRecord } from "@lifesign/store";
import { type StartOptions, SupervisorError } from "@lifesign/supervisor";
import { type Attempt, attemptDetails, decisiveAttempt, labelsAfter } from "../../core/attempts.js";
import { detail } from "../../core/details.js";
import { UnusableRecordError } from "../../core/errors.js";
import { isOpenFailure } from "../../core/open-failure.js";
import type { Parts } from "../../core/parts.js";
import type { Policy } from "../../core/policy.js";
import { policyLabels } from "../../core/stored-policy.js";
import { hasPending, readPending, writePending } from "./pending.js";
import { nextWait } from "./repetition.js";

/**
 * The policy of a job's next attempt, and the labels to add to those that it had. `next` is what a policy planned, and
 * undefined for a manual restart. The new attempt waits for the job's dependencies only if this attempt never began.
 */
export function nextAttemptLabels(
  { store }: Parts<"store">,
  record: SessionRecord,
  next: Plan["restart"],
  hasBegun: boolean,
): { labels: Record<string, string>; policy: Policy } {
  const current = detail(record, "policy") ?? {};
  const { after, restart, notBefore: _, filesSeenAt: __, ...rest } = current;
  const policy = {
    ...rest,
    after: hasBegun ? undefined : after?.map((id) => decisiveAttempt(id, store.sessions.get, "all").id),
    restart: restart && { ...restart, count: next?.count ?? 0 },
    ...nextWait(record, current, next),
  };
  const stopWithOwner = detail(record, "stopWithOwner");
  const labels = {
    ...(stopWithOwner && { stopWithOwner: JSON.stringify(stopWithOwner) }),
    ...labelsAfter(record),
    ...policyLabels(policy),
  };
  return { labels, policy };
}

/** The options that start a job again, and the policy among their labels. */
export function nextAttemptOptions(
  parts: Parts<"home" | "supervisor" | "store">,
  record: SessionRecord,
  next: Plan["restart"],
  env?: StartOptions["env"],
): { options: StartOptions & { cwd: string }; policy: Policy } {
  const { id } = record;
  const { supervisor } = parts;
  const started = record.startedAt !== null || !hasPending(parts, id);
  const before = started ? { ...supervisor.get(id), env: env ?? supervisor.environment(id) } : readPending(parts, id);
  const { labels, policy } = nextAttemptLabels(parts, record, next, record.keeper !== null);
  const options = {
    ...pickOptions(before, "launch", "job"),
    env: env ?? before.env,
    conditions: before.conditions,
    // The record has the owner of today: a conversation that was resumed takes over its jobs.
    owner: record.owner,
    labels: { ...before.labels, ...labels },
  };
  return { options, policy };
}

/**
 * Links a job whose end has just been stored to the attempt that `create` stores. It is called in that same
 * transaction, by whichever process saw the end, so no crash can double or drop an attempt. Gives both records.
 */
export function linkNextAttempt(
  { store: { sessions } }: Parts<"store">,
  ended: SessionRecord,
  next: NonNullable<Plan["restart"]>,
  create: () => SessionRecord,
): SessionRecord[] {
  const link = (attempt: Partial<Attempt>, more: SessionRecord["details"] = {}) =>
    sessions.update(ended.id, ended.revision, { details: { ...attemptDetails(attempt), ...more } }) ?? ended;
  try {
    const queued = create();
    const { run, cron } = detail(ended, "policy") ?? {};
    const wasSkipped = run?.overlappedUntil !== undefined;
    const failureStands = (next.run !== undefined || next.onChange === "only") && isOpenFailure(ended) && !wasSkipped;
    return [
      link({ next: { type: "attempt", id: queued.id, byPolicy: true, failureStands } }, cron ? { pastRun: true } : {}),
      queued,
    ];
  } catch (error) {
    if (!(error instanceof SupervisorError || error instanceof UnusableRecordError)) throw error;
    return [link({ gaveUp: `it cannot be restarted (${error.detail})` })];
  }
}

/** Queues the next attempt of a local job, as `linkNextAttempt` describes. */
export function queueNextAttempt(
  parts: Parts<"home" | "supervisor" | "store">,
  ended: SessionRecord,
  next: NonNullable<Plan["restart"]>,
): SessionRecord[] {
  return linkNextAttempt(parts, ended, next, () => {
    const { options } = nextAttemptOptions(parts, ended, next);
    return parts.store.sessions.create(writePending(parts, parts.supervisor.prepare(options)));
  });
}

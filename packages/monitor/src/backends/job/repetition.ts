// What a schedule or watched files carry from one attempt of a job to the next.
import type { Plan, Repetition } from "@lifesign/reconcile";
import type { SessionRecord } from "@lifesign/store";
import { attemptOf } from "../../core/attempts.js";
import { detailIfReadable } from "../../core/details.js";
import { type Policy, repeats } from "../../core/policy.js";
import { scheduleOf } from "../../core/schedule.js";

export function repetitionOf(record: SessionRecord, policy: Policy): Repetition | undefined {
  if (!repeats(policy)) return undefined;
  const isFirstAttempt = attemptOf(record).replaces === null;
  return { schedule: scheduleOf(policy), watch: policy.watch && { isFirstAttempt } };
}

/** The time up to which this attempt, or the one that it waits behind, has seen every change to its files. */
export function filesSeenAt(record: SessionRecord): number {
  return detailIfReadable(record, "launchedAt") ?? detailIfReadable(record, "policy")?.filesSeenAt ?? record.createdAt;
}

/** What the next attempt waits for. Without `planned`, a person has asked for it, and it waits for nothing. */
export function nextWait(
  record: SessionRecord,
  { cron, run }: Policy,
  planned: Plan["restart"],
): Pick<Policy, "notBefore" | "run" | "filesSeenAt"> {
  if (!planned) return { run: cron ? { dueAt: Date.now(), extra: true } : undefined };
  return {
    notBefore: planned.onChange === "only" ? undefined : planned.notBefore,
    run: planned.run ?? (cron ? run : undefined),
    filesSeenAt: planned.onChange && filesSeenAt(record),
  };
}

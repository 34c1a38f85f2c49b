import { reconcile, type Verdict } from "@lifesign/reconcile";
import type { JobHandle, Observation } from "./observe.js";

/** A job's `state` and, once it has ended, its `outcome`. `reason` says in one sentence why this is believed. */
export type JobVerdict = Pick<Verdict, "state" | "outcome" | "exitCode" | "signal" | "endedAt" | "reason" | "rule">;

/** Judges a job by the rules of `@lifesign/reconcile`. Its handle stands in for the record that a store would keep. */
export function judgeJob({ process = null, startedAt = null }: JobHandle, job: Observation): JobVerdict {
  const { verdict } = reconcile({ startedAt, process, state: null, ending: null }, { now: Date.now(), job });
  const { state, outcome, exitCode, signal, endedAt, reason, rule } = verdict;
  return { state, outcome, exitCode, signal, endedAt, reason, rule };
}

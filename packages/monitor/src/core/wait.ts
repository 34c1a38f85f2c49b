import { setTimeout as sleep } from "node:timers/promises";
import { assessOne } from "./assess.js";
import { nextAttemptId } from "./attempts.js";
import { setDeadline } from "./deadline.js";
import { detailIfReadable } from "./details.js";
import type { Assessment } from "./judge.js";
import type { AssessParts, Parts } from "./parts.js";

/** How often to look at a session whose changes nothing announces. */
export const POLL_MS = 100;

export const nextPoll = (signal: AbortSignal, ms = POLL_MS) => sleep(ms, undefined, { signal });

/** The pause after a look that began at `since`. A look at thousands of jobs is slow, and must not take a whole core. */
export const pauseAfterLook = (since: number, leastMs: number) => Math.max(leastMs, 3 * (performance.now() - since));

/** The longest that a wait goes on after an end, for a restart that is under way to record the next attempt. */
const RESTART_TAKES_MS = 5_000;

/** A restart records the next attempt just after this one has ended, and whoever waited should learn of it. */
async function withNextAttempt(parts: AssessParts, ended: Assessment, deadline: number, signal: AbortSignal) {
  let { record } = ended;
  while (record.ending && nextAttemptId(record, "all") === undefined && performance.now() < deadline) {
    const restarter = detailIfReadable(record, "restartingBy");
    if (!restarter || parts.probe.check(restarter).verdict !== "alive") break;
    await nextPoll(signal, POLL_MS / 10);
    const stored = parts.store.sessions.get(record.id);
    if (!stored) break;
    record = { ...record, details: stored.details };
  }
  return { ...ended, record };
}

/** Assesses a session again and again until it has ended, or until `deadline`, a time of `performance.now()`. */
export async function waitForEnd(
  parts: AssessParts & Parts<"until">,
  first: Assessment,
  { deadline = Number.POSITIVE_INFINITY, signal }: { deadline?: number; signal?: AbortSignal },
): Promise<Assessment> {
  const cancelled = parts.until(signal);
  let seen = first;
  while (!seen.record.ending && performance.now() < deadline) {
    const timeout = new AbortController();
    const clearDeadline = setDeadline(deadline, () => timeout.abort());
    try {
      await seen.backend.waitForChange(seen.record, seen.evidence, AbortSignal.any([cancelled, timeout.signal]));
    } catch (error) {
      cancelled.throwIfAborted();
      if (!timeout.signal.aborted) throw error;
    } finally {
      clearDeadline();
    }
    seen = await assessOne(parts, seen.record.id);
  }
  return withNextAttempt(parts, seen, Math.min(deadline, performance.now() + RESTART_TAKES_MS), cancelled);
}

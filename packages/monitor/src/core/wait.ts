import { setTimeout as sleep } from "node:timers/promises";
import { assessOne } from "./assess.js";
import { setDeadline } from "./deadline.js";
import type { Assessment } from "./judge.js";
import type { AssessParts, Parts } from "./parts.js";

/** How often to look at a session whose changes nothing announces. */
export const POLL_MS = 100;

export const nextPoll = (signal: AbortSignal, ms = POLL_MS) => sleep(ms, undefined, { signal });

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
  return seen;
}

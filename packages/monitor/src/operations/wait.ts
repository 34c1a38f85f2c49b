import { setTimeout as sleep } from "node:timers/promises";
import { drainSpool } from "../agents/spool.js";
import { setAlarm } from "../alarm.js";
import { assessOne } from "../assess.js";
import type { Context } from "../context.js";
import { handleOf } from "../job-records.js";
import { assessRef } from "../resolve.js";
import { type Session, toSession } from "../session.js";

export interface WaitOptions {
  /** After this long, the session is returned as it is, not ended. */
  timeoutMs?: number;
  signal?: AbortSignal;
}

const POLL_MS = 100;
/** Each look at a source may run a program. */
const SOURCE_POLL_MS = 500;

export async function wait(context: Context, ref: string, { timeoutMs, signal }: WaitOptions): Promise<Session> {
  const deadline = performance.now() + (timeoutMs ?? Number.POSITIVE_INFINITY);
  const cancelled = context.until(signal);
  let seen = await assessRef(context, ref);
  while (!seen.record.ending && performance.now() < deadline) {
    const lap = new AbortController();
    const callOff = setAlarm(deadline, () => lap.abort());
    const until = { signal: AbortSignal.any([cancelled, lap.signal]) };
    const handle = seen.evidence.job?.presence === "absent" ? null : handleOf(seen.record);
    const pause = seen.evidence.source ? SOURCE_POLL_MS : POLL_MS;
    try {
      await (handle ? context.supervisor.wait(handle, until) : sleep(pause, undefined, until));
    } catch (error) {
      cancelled.throwIfAborted();
      if (!lap.signal.aborted) throw error;
    } finally {
      callOff();
    }
    drainSpool(context);
    seen = await assessOne(context, seen.record.id);
  }
  return toSession(seen);
}

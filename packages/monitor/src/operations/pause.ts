import { setTimeout as sleep } from "node:timers/promises";
import type { Identity } from "@lifesign/probe";
import type { SessionRecord } from "@lifesign/store";
import { assessOne } from "../assess.js";
import type { Context } from "../context.js";
import { MonitorError } from "../errors.js";
import { refuseOnNomad } from "../nomad/placement.js";
import { assessRef } from "../resolve.js";
import { type Session, toSession } from "../session.js";
import { refuseMirrored, watchOf } from "../sources/watch.js";
import { membersOf } from "./signal.js";
import { refuseSharedServer } from "./stop.js";

const CONFIRM_MS = 5_000;

/** Suspends or continues a whole tree, and confirms it. A pause that fails is undone. */
export async function setPaused(context: Context, ref: string, paused: boolean): Promise<Session> {
  const action = paused ? "pause" : "continue";
  context.requireWritable(`${action} a session`);
  const { record, verdict } = await assessRef(context, ref);
  if (verdict.state === "ended" || verdict.state === "queued") {
    throw new MonitorError("NOT_RUNNING", `Cannot ${action} ${record.id}: it is ${verdict.state}.`);
  }
  refuseOnNomad(record, "paused or continued");
  refuseMirrored(record);
  refuseSharedServer(record);
  if (!record.process)
    throw new MonitorError("NOT_APPLICABLE", `Cannot ${action} ${record.id}: no process is known for it.`);
  if (paused && watchOf(record)?.target?.source === "tmux")
    throw new MonitorError("NOT_APPLICABLE", `Cannot pause ${record.id}: tmux would continue it at once.`);
  const suspended = new Map<number, Identity>();
  try {
    await bringAlong(context, record, paused, (identity) => paused && suspended.set(identity.pid, identity));
  } catch (error) {
    // Half a pause would leave work frozen under a session that reads as running.
    for (const identity of suspended.values()) context.probe.signal(identity, "SIGCONT");
    throw error;
  }
  return toSession(await assessOne(context, record.id));
}

/** Looks again and again, because a process can fork meanwhile. */
async function bringAlong(context: Context, record: SessionRecord, paused: boolean, onSignal: (to: Identity) => void) {
  const deadline = performance.now() + CONFIRM_MS;
  for (let round = 0; ; round++) {
    const late = performance.now() > deadline;
    const behind = membersOf(context, record).flatMap((member) => (member.paused === paused ? [] : member.identity));
    if (behind.length === 0) return;
    const pids = behind.map(({ pid }) => pid).join(", ");
    const action = paused ? "pause" : "continue";
    if (late && round > 0)
      throw new MonitorError("CANNOT_TELL", `PID ${pids} did not ${action} within ${CONFIRM_MS / 1000}s.`);
    const denied = behind.filter((identity) => {
      onSignal(identity);
      return context.probe.signal(identity, paused ? "SIGSTOP" : "SIGCONT").verdict === "denied";
    });
    if (denied.length === behind.length)
      throw new MonitorError("NOT_PERMITTED", `This user may not signal PID ${pids}.`);
    await sleep(10, undefined, { signal: context.until() });
  }
}

import { setTimeout as sleep } from "node:timers/promises";
import { assessOne } from "../assess.js";
import type { Context } from "../context.js";
import { MonitorError } from "../errors.js";
import { refuseOnNomad } from "../nomad/placement.js";
import { assessRef } from "../resolve.js";
import { type Session, toSession } from "../session.js";
import { refuseMirrored } from "../sources/watch.js";
import { membersOf } from "./signal.js";
import { refuseSharedServer } from "./stop.js";

const CONFIRM_MS = 5_000;

/** Suspends or continues a whole tree, and confirms it. It looks again and again, because a process can fork meanwhile. */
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
  const deadline = performance.now() + CONFIRM_MS;
  for (let round = 0; ; round++) {
    const late = performance.now() > deadline;
    const behind = membersOf(context, record).filter((member) => member.paused !== paused);
    if (behind.length === 0) return toSession(await assessOne(context, record.id));
    const denied = behind.filter(
      ({ identity }) => context.probe.signal(identity, paused ? "SIGSTOP" : "SIGCONT").verdict === "denied",
    );
    const pids = behind.map(({ identity }) => identity.pid).join(", ");
    if (denied.length === behind.length)
      throw new MonitorError("NOT_PERMITTED", `This user may not signal PID ${pids}.`);
    if (late && round > 0)
      throw new MonitorError("CANNOT_TELL", `PID ${pids} did not ${action} within ${CONFIRM_MS / 1000}s.`);
    await sleep(10, undefined, { signal: context.until() });
  }
}

import { setTimeout as sleep } from "node:timers/promises";
import type { Identity } from "@lifesign/probe";
import type { SessionRecord } from "@lifesign/store";
import { assessOne } from "../core/assess.js";
import { MonitorError, refuseIf } from "../core/errors.js";
import type { Parts, ResolveParts } from "../core/parts.js";
import { membersToSignal, topmostOf } from "../core/processes.js";
import { assessRef } from "../core/resolve.js";
import type { Session } from "../core/session.js";
import { toSession } from "../core/session-view.js";

const CONFIRM_MS = 5_000;

/** Suspends or continues a whole tree, and confirms it. A pause that fails is undone. */
export async function setPaused(
  parts: ResolveParts & Parts<"until" | "requireWritable">,
  ref: string,
  paused: boolean,
): Promise<Session> {
  const action = paused ? "pause" : "continue";
  parts.requireWritable(`${action} a session`);
  if (process.platform === "win32")
    throw new MonitorError("NOT_APPLICABLE", `Cannot ${action} a session: Windows has no way to pause a process tree.`);
  const { record, verdict, backend } = await assessRef(parts, ref);
  if (verdict.state === "ended" || verdict.state === "queued") {
    throw new MonitorError("NOT_RUNNING", `Cannot ${action} ${record.id}: it is ${verdict.state}.`);
  }
  refuseIf(backend.refusal(record, action));
  if (!record.process)
    throw new MonitorError("NOT_APPLICABLE", `Cannot ${action} ${record.id}: no process is known for it.`);
  const suspended = new Map<number, Identity>();
  try {
    await signalUntilAllAre(parts, record, paused, (identity) => paused && suspended.set(identity.pid, identity));
  } catch (error) {
    // Half a pause would leave work frozen under a session that reads as running.
    for (const identity of suspended.values()) parts.probe.signal(identity, "SIGCONT");
    throw error;
  }
  return toSession(await assessOne(parts, record.id));
}

/** Signals until every process is paused, or none is. It lists the tree each time, because a process can fork meanwhile. */
async function signalUntilAllAre(
  parts: Parts<"probe" | "backends" | "until">,
  record: SessionRecord,
  paused: boolean,
  onSignal: (to: Identity) => void,
) {
  const deadline = performance.now() + CONFIRM_MS;
  for (let round = 0; ; round++) {
    const late = performance.now() > deadline;
    const members = membersToSignal(parts.backends.of(record).processes(record));
    const unchanged = members.filter((member) => member.paused !== paused);
    if (unchanged.length === 0) return;
    // Shells start programs with vfork, which holds the parent until the child's exec. If the child were paused before
    // that, the parent could never be.
    const behind = (paused ? topmostOf(unchanged) : unchanged).map(({ identity }) => identity);
    const pids = behind.map(({ pid }) => pid).join(", ");
    const action = paused ? "pause" : "continue";
    if (late && round > 0)
      throw new MonitorError("CANNOT_TELL", `PID ${pids} did not ${action} within ${CONFIRM_MS / 1000}s.`);
    const denied = behind.filter((identity) => {
      onSignal(identity);
      return parts.probe.signal(identity, paused ? "SIGSTOP" : "SIGCONT").verdict === "denied";
    });
    if (denied.length === behind.length)
      throw new MonitorError("NOT_PERMITTED", `This user may not signal PID ${pids}.`);
    await sleep(10, undefined, { signal: parts.until() });
  }
}

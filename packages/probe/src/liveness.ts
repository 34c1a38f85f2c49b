import { errnoOf } from "./errors.js";
import { type Lookup, unknown } from "./system.js";
import type { Identity, Liveness, SignalResult } from "./types.js";

export type Kill = typeof process.kill;

/** Calls kill(2), and turns its result into a verdict. */
export function sendSignal(kill: Kill, pid: number, signal: NodeJS.Signals | 0): SignalResult {
  try {
    kill(pid, signal);
    return { verdict: "sent" };
  } catch (error) {
    const code = errnoOf(error);
    if (code === "ESRCH") return { verdict: "gone", proof: "no-such-process" };
    if (code === "EPERM") return { verdict: "denied" };
    return unknown("probe-failed", `signalling PID ${pid} failed with ${code}`);
  }
}

/** Whether a process of this scope is alive, from its row in the process table. Without a table it uses signal 0. */
export function judgeLiveness(identity: Identity, reading: Lookup | undefined, kill: Kill): Liveness {
  if (reading?.verdict === "thread") return { verdict: "gone", proof: "pid-reused" };
  if (reading?.verdict === "found") {
    const { start, boot } = identity;
    if (start !== null && start !== reading.entry.identity.start) return { verdict: "gone", proof: "pid-reused" };
    if (reading.zombie) return { verdict: "gone", proof: "zombie" };
    // The same PID and start time can recur after a reboot, so the boot id is needed too.
    return { verdict: "alive", paused: reading.entry.paused, verified: start !== null && boot !== null };
  }
  const answer = sendSignal(kill, identity.pid, 0);
  if (answer.verdict === "gone" || answer.verdict === "unknown") return answer;
  if (reading === undefined) return { verdict: "alive", paused: false, verified: false };
  if (reading.verdict === "unknown") return reading;
  return unknown("hidden", `some process has PID ${identity.pid}, but the system hides it from this user`);
}

export function unverified(pid: number) {
  return unknown("probe-failed", `some process has PID ${pid}, but nothing proves that it is the same one`);
}

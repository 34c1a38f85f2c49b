import type { Identity, Liveness, Probe, ProcessEntry, Tree } from "@lifesign/probe";
import { MonitorError } from "./errors.js";
import type { Parts } from "./parts.js";

/** Checks many processes in one call to the probe. Where there is no identity, the answer is undefined. */
export function checkEach(probe: Probe, identities: (Identity | null | undefined)[]): (Liveness | undefined)[] {
  const known = identities.filter((identity) => identity != null);
  const answers = (known.length > 0 ? probe.checkAll(known) : []).values();
  return identities.map((identity) => (identity ? answers.next().value : undefined));
}

export const simplyRuns = (liveness: Liveness | null | undefined) =>
  liveness?.verdict === "alive" && liveness.verified && !liveness.paused;

export function identifyLive({ probe }: Parts<"probe">, pid: number): Identity {
  const found = probe.identify(pid);
  if (found.verdict === "gone") throw new MonitorError("NOT_RUNNING", `No live process has PID ${pid}.`);
  if (found.verdict === "unknown")
    throw new MonitorError("CANNOT_TELL", `Cannot identify PID ${pid}: ${found.detail}.`);
  return found.identity;
}

/** The processes of a tree that may be signalled, which the caller's own is not. Throws if the tree is not known. */
export function membersToSignal(tree: Tree): ProcessEntry[] {
  if (tree.verdict === "unknown") throw new MonitorError("CANNOT_TELL", `No signal was sent: ${tree.detail}.`);
  return tree.members.filter(({ identity }) => identity.pid !== process.pid);
}

/** Those of these processes whose parent is not among them. */
export function topmostOf(members: readonly ProcessEntry[]): ProcessEntry[] {
  const pids = new Set(members.map(({ identity }) => identity.pid));
  return members.filter(({ parentPid }) => !pids.has(parentPid));
}

import { setTimeout as sleep } from "node:timers/promises";
import type { Identity, Probe, ProcessEntry, Tree } from "@lifesign/probe";
import type { TreeView } from "./tree.js";

export interface Survivor {
  pid: number;
  name: string;
  /** This user may not signal it. */
  denied: boolean;
}

/** Only `stopped` confirms that the whole tree is gone. After either other answer, the stop can be tried again. */
export type StopResult =
  { verdict: "stopped" } | { verdict: "survived"; survivors: Survivor[] } | { verdict: "unknown"; detail: string };

/** How long after SIGKILL a stop waits for the processes to go before it reports survivors. */
export const CONFIRM_MS = 5_000;

/** A process that is exiting has lost the environment with its job's mark, so a doubtful one gets a second to go. */
const DOUBT = { looks: 40, pauseMs: 25 };

export function stopResultOf(tree: Tree, denied: ReadonlySet<number> = new Set()): StopResult {
  if (tree.verdict === "unknown") return { verdict: "unknown", detail: tree.detail };
  if (tree.members.length > 0) {
    const survivors = tree.members.map(({ identity: { pid }, name }) => ({ pid, name, denied: denied.has(pid) }));
    return { verdict: "survived", survivors };
  }
  if (tree.doubtful.length === 0) return { verdict: "stopped" };
  const pids = tree.doubtful.map(({ identity }) => identity.pid).join(", ");
  return { verdict: "unknown", detail: `PID ${pids} may belong to it, which cannot be proved, so no signal was sent` };
}

const isSame = ({ identity }: ProcessEntry, other: Identity) =>
  identity.pid === other.pid && identity.start === other.start;

/** Sends a signal to each member, and adds those that refuse it to `denied`. */
export function signalAll(probe: Probe, members: ProcessEntry[], signal: NodeJS.Signals, denied = new Set<number>()) {
  for (const { identity, paused } of members) {
    if (probe.signal(identity, signal).verdict === "denied") denied.add(identity.pid);
    // A paused process would not handle the signal before its grace ran out.
    else if (paused && signal !== "SIGKILL") probe.signal(identity, "SIGCONT");
  }
}

/** Signals the main process alone, and wakes the others, which it may wait for. False if it did not get the signal. */
export function signalMain(probe: Probe, members: ProcessEntry[], main: Identity, signal: NodeJS.Signals): boolean {
  if (!members.some((member) => isSame(member, main)) || probe.signal(main, signal).verdict !== "sent") return false;
  for (const { identity, paused } of members) if (paused) probe.signal(identity, "SIGCONT");
  return true;
}

/** How a tree is asked to end. With `main`, the rest are asked only once that process is gone. */
export interface StopManner {
  signal: NodeJS.Signals;
  main?: Identity | null;
}

async function listBeyondDoubt(view: TreeView, signal: AbortSignal | undefined): Promise<Tree> {
  for (let looks = 1; ; looks++) {
    const tree = view.list();
    const isInDoubt = tree.verdict === "listed" && tree.members.length === 0 && tree.doubtful.length > 0;
    if (!isInDoubt || looks === DOUBT.looks) return tree;
    await sleep(DOUBT.pauseMs, undefined, { signal });
  }
}

/** The stop signal, a grace, KILL and confirmation, for a tree that has no keeper to do it. */
export async function stopTree(
  probe: Probe,
  view: TreeView,
  graceMs: number,
  signal?: AbortSignal,
  { signal: stopSignal, main }: StopManner = { signal: "SIGTERM" },
): Promise<StopResult> {
  const killAt = performance.now() + graceMs;
  const denied = new Set<number>();
  // This process can be starved or suspended at any point, so the time to give up counts from a SIGKILL that it sent.
  let giveUpAt = Number.POSITIVE_INFINITY;
  let awaited: Identity | undefined;
  for (let round = 0; ; round++) {
    const timedOut = performance.now() > giveUpAt;
    const tree = await listBeyondDoubt(view, signal);
    const nothingToSignal =
      tree.verdict === "unknown" || tree.members.every(({ identity }) => denied.has(identity.pid));
    if (nothingToSignal || timedOut) return stopResultOf(tree, denied);
    // The signal goes out once: what starts during the grace may be the clean-up that it asked for.
    const hasMainGone = awaited && !tree.members.some((member) => isSame(member, awaited as Identity));
    if (round === 0 && main && signalMain(probe, tree.members, main, stopSignal)) awaited = main;
    else if (round === 0 || hasMainGone) {
      signalAll(probe, tree.members, stopSignal, denied);
      awaited = undefined;
    } else if (performance.now() >= killAt) {
      signalAll(probe, tree.members, "SIGKILL", denied);
      giveUpAt = Math.min(giveUpAt, performance.now() + CONFIRM_MS);
    }
    await sleep(Math.min(5 * (round + 1), 50), undefined, { signal });
  }
}

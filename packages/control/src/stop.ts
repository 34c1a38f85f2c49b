import { setTimeout as sleep } from "node:timers/promises";
import { createProbe, type Identity, type Probe } from "@lifesign/probe";
import { ControlError } from "./errors.js";
import { type FindOptions, findDaemon } from "./find.js";

export interface StopDaemonOptions extends FindOptions {
  /** The time between SIGTERM and SIGKILL. The default is 10,000. */
  graceMs?: number;
}

const PATIENCE_MS = 5_000;

async function within(ms: number, holds: () => boolean): Promise<boolean> {
  for (const deadline = performance.now() + ms; !holds(); await sleep(25)) {
    if (performance.now() > deadline) return false;
  }
  return true;
}

function send(probe: Probe, daemon: Identity, signal: NodeJS.Signals): void {
  const result = probe.signal(daemon, signal);
  if (result.verdict === "denied") {
    throw new ControlError(
      "NOT_PERMITTED",
      `The daemon (PID ${daemon.pid}) may not be signalled from here. Stop it as its user.`,
    );
  }
  if (result.verdict === "unknown") {
    throw new ControlError(
      "CANNOT_TELL",
      `The daemon (PID ${daemon.pid}) was not signalled: ${result.detail}. Stop it from where it was started.`,
    );
  }
}

/** Ends this daemon, and never one that has taken its place meanwhile. */
export async function endDaemon(daemon: Identity, { probe = createProbe(), graceMs = 10_000 }: StopDaemonOptions) {
  const gone = () => probe.check(daemon).verdict === "gone";
  send(probe, daemon, "SIGTERM");
  // A suspended process acts on SIGTERM only once it runs. On Windows it has been terminated, which loses nothing.
  if (process.platform !== "win32") send(probe, daemon, "SIGCONT");
  if (await within(graceMs, gone)) return;
  send(probe, daemon, "SIGKILL");
  if (await within(PATIENCE_MS, gone)) return;
  throw new ControlError("CANNOT_TELL", `The daemon (PID ${daemon.pid}) has not ended, even after SIGKILL.`);
}

/** Stops the daemon, even a frozen one, and confirms that it is gone. Jobs go on. Gives its PID, or null if none ran. */
export async function stopDaemon(options: StopDaemonOptions = {}): Promise<number | null> {
  await within(PATIENCE_MS, () => {
    const found = findDaemon(options);
    return !found.held || found.discovery !== undefined;
  });
  const found = findDaemon(options);
  if (!found.held) return null;
  if (!found.discovery) {
    throw new ControlError(
      "CANNOT_TELL",
      "A process holds the daemon's lock, but has not said which it is, so nothing was signalled. Look for one named lifesign-daemon.",
    );
  }
  await endDaemon(found.discovery.process, options);
  return found.discovery.process.pid;
}

// Whether jobs are blocked reading their terminals. Only a keeper may ask the kernel that, and an idle keeper has no
// timer. So its last finding is used while the threads that it rests on have not run, and otherwise it is asked again.
import { readInspection, type TerminalWait } from "../files/inspection.js";
import { wakeKeeper } from "../files/lifeline.js";
import { platform } from "../platform/current.js";

/** How long all the keepers together get to answer. A job whose keeper is slower is not said to wait. */
const ANSWER_MS = 200;
const POLL_MS = 0.25;

export interface KeptJob {
  folder: string;
  /** Whether this process sees the job's threads under the ids that its keeper does. */
  sharesPids: boolean;
  keeperPaused: boolean;
}

/** The waits of jobs whose keepers are alive, by folder. */
export function findWaits(jobs: KeptJob[]): Map<string, TerminalWait> {
  const waits = new Map<string, TerminalWait>();
  if (!platform.seesTerminalWaits) return waits;
  const asked = new Map<string, string>();
  for (const { folder, sharesPids, keeperPaused } of jobs) {
    const found = readInspection(folder);
    if (!found) continue;
    const holds = sharesPids && found.sleepers.length > 0 && found.sleepers.every(platform.sleepsOn);
    if (holds && found.waiting) waits.set(folder, found.waiting);
    if (!holds && !keeperPaused && wakeKeeper(folder)) asked.set(folder, found.serial);
  }
  if (asked.size === 0) return waits;

  const neverNotified = new Int32Array(new SharedArrayBuffer(4));
  const deadline = performance.now() + ANSWER_MS;
  while (asked.size > 0 && performance.now() < deadline) {
    Atomics.wait(neverNotified, 0, 0, POLL_MS);
    for (const [folder, serial] of asked) {
      const found = readInspection(folder);
      if (found?.serial === serial) continue;
      asked.delete(folder);
      if (found?.waiting) waits.set(folder, found.waiting);
    }
  }
  return waits;
}

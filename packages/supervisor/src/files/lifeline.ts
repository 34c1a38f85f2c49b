// The lifeline is a FIFO that only the keeper reads, so it has a reader just while the keeper lives. That shows even
// from another PID namespace through a read-only mount. Finding no reader proves nothing: another kernel, or an
// overlay of the folder, has a FIFO of its own at that path.
import { join } from "node:path";
import { platform } from "../platform/current.js";
import { FILES } from "./names.js";

export function isLifelineHeld(folder: string): boolean {
  return platform.reachLifeline(join(folder, FILES.lifeline));
}

/** Writes a byte to the lifeline, which makes the keeper read its request file. False if no keeper was reached. */
export function wakeKeeper(folder: string): boolean {
  return platform.reachLifeline(join(folder, FILES.lifeline), "\n");
}

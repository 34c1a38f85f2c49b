import { openNative, type Traits } from "./native/system.js";
import type { System } from "./system.js";
import type { ProbeOptions } from "./types.js";

const WINDOWS: Traits = {
  host: (machine) => `windows/${machine}`,
  // An orphan keeps its dead parent's PID, which a later process may have by now.
  canBeParent: (parent, child) => BigInt(parent.identity.start ?? 0) <= BigInt(child.identity.start ?? 0),
};

export function openWindows(options: ProbeOptions): System {
  // Node terminates a process for SIGINT and SIGQUIT too, which promise it a chance to clean up.
  return { ...openNative(WINDOWS, options), signals: ["SIGKILL", "SIGTERM"] };
}

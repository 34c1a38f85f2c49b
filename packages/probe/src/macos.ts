import { hostname } from "node:os";
import { openNative, type Traits } from "./native/system.js";
import type { System } from "./system.js";
import type { ProbeOptions } from "./types.js";

const MACOS: Traits = {
  // No host name, since a Mac's changes with the network.
  host: (machine) => `mac/${machine}`,
  // An orphan gets launchd as its parent at once, and starts are wall-clock times, which can run backwards.
  canBeParent: () => true,
};

export function openMacos(options: ProbeOptions): System {
  return { ...openNative(MACOS, options), formerHost: hostname() };
}

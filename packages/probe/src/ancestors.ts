import type { ProcessTable } from "./system.js";
import type { ProcessEntry } from "./types.js";

export function listAncestors(pid: number, table: ProcessTable): ProcessEntry[] {
  const read = table.reader();
  const line = new Map<number, ProcessEntry>();
  let child: ProcessEntry | undefined;
  // The table changes while it is read, so it can show a cycle.
  for (let next = pid; next > 0 && !line.has(next); next = child.parentPid) {
    const reading = read(next);
    if (reading.verdict !== "found" || (child && !table.canBeParent(reading.entry, child))) break;
    child = reading.entry;
    line.set(next, child);
  }
  return [...line.values()].slice(1);
}

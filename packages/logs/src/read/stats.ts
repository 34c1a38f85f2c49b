import { statSync } from "node:fs";
import { join } from "node:path";
import { readCounters } from "../disk/counters.js";
import { segmentName } from "../disk/format.js";
import { listSegments } from "../disk/segments.js";
import { logError, unreadable } from "../errors.js";
import type { LogStats } from "../types.js";
import { Snapshot } from "./snapshot.js";

/** Reads the counters alone. The two figures that need the segments wait until they are asked for. */
export function readStats(directory: string): LogStats {
  const counters = readCounters(directory);
  if (!counters) {
    const detail = `the counters of the log in ${directory} are damaged`;
    throw logError("LOG_DAMAGED", detail, "Its output can still be read.");
  }
  const { closed, droppedByCap, droppedByFailure } = counters;
  let writtenBytes = closed ? counters.written : undefined;
  let diskBytes: number | undefined;
  return {
    get writtenBytes() {
      writtenBytes ??= new Snapshot(directory).end;
      return writtenBytes;
    },
    droppedBytes: droppedByCap + droppedByFailure,
    droppedByCap,
    droppedByFailure,
    get diskBytes() {
      diskBytes ??= listSegments(directory).reduce(
        (sum, start) => sum + sizeOf(join(directory, segmentName(start))),
        0,
      );
      return diskBytes;
    },
    closed,
  };
}

function sizeOf(path: string): number {
  try {
    return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  } catch (error) {
    throw unreadable(path, error);
  }
}

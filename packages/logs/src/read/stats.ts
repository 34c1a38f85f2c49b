import { statSync } from "node:fs";
import { join } from "node:path";
import { retryWhileBusy } from "@lifesign/internal/busy-file";
import { readCounters } from "../disk/counters.js";
import { segmentName } from "../disk/format.js";
import { listSegments, readSegment } from "../disk/segments.js";
import { logError, unreadable } from "../errors.js";
import type { LogStats } from "../types.js";
import { Snapshot } from "./snapshot.js";

/** Reads the counters alone. The figures that need the segments wait until they are asked for. */
export function readStats(directory: string): LogStats {
  const counters = readCounters(directory);
  if (!counters) {
    const detail = `the counters of the log in ${directory} are damaged`;
    throw logError("LOG_DAMAGED", detail, "Its output can still be read.");
  }
  const { closed, droppedByCap, droppedByFailure } = counters;
  let writtenBytes = closed ? counters.written : undefined;
  let droppedBytes: number | undefined;
  let diskBytes: number | undefined;
  return {
    get writtenBytes() {
      writtenBytes ??= new Snapshot(directory).end;
      return writtenBytes;
    },
    get droppedBytes() {
      droppedBytes ??= Math.max(droppedByCap + droppedByFailure, measureGaps(directory, counters.written));
      return droppedBytes;
    },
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

/** Bounds the time that `measureGaps` takes on a large log. */
const MAX_SEGMENTS_READ = 16;

/**
 * How many bytes below the offset `written` are in no segment. Only segments that may be short are read: the last,
 * those that are smaller than the largest, and those too small to reach the next. Damage within one is not found.
 */
function measureGaps(directory: string, written: number): number {
  const starts = listSegments(directory);
  const segments = starts.map((start, index) => {
    const size = sizeOf(join(directory, segmentName(start)));
    return {
      start,
      size,
      span: (starts[index + 1] ?? Math.max(start, written)) - start,
      last: index === starts.length - 1,
    };
  });
  const largest = segments.reduce((most, { size }) => Math.max(most, size), 0);
  const doubtful = segments
    .filter(({ size, span, last }) => span > 0 && (last || starts.length === 2 || size < largest || span > size))
    .sort((a, b) => a.size - b.size);
  const toRead = new Set(doubtful.slice(0, MAX_SEGMENTS_READ));
  let missing = starts[0] ?? written;
  for (const segment of segments) {
    const { start, size, span } = segment;
    const from = { start, filePosition: 0, offset: start };
    const kept = toRead.has(segment) ? readSegment(directory, from, Number.POSITIVE_INFINITY).end.offset - start : size;
    missing += Math.max(0, span - kept);
  }
  return missing;
}

function sizeOf(path: string): number {
  try {
    return retryWhileBusy(() => statSync(path, { throwIfNoEntry: false }))?.size ?? 0;
  } catch (error) {
    throw unreadable(path, error);
  }
}

import { rmSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { logError } from "../errors.js";
import { COUNTERS_FILE, type Counters, readCounters } from "./counters.js";
import { segmentName } from "./format.js";
import { listSegments, readSegment } from "./segments.js";

export interface Segment {
  path: string;
  size: number;
  payload: number;
}

/** The state in which an earlier writer left a log. */
export interface RecoveredLog {
  counters: Counters;
  full: Segment[];
  /** The newest segment, if the log can go on within it. */
  last?: Segment;
}

const endOf = (directory: string, start: number) =>
  readSegment(directory, { start, filePosition: 0, offset: start }, Number.POSITIVE_INFINITY).end;

/** Reads a log for appending, and truncates a frame that a crash left half written. Undefined if none exists. */
export function recoverLog(directory: string): RecoveredLog | undefined {
  const starts = listSegments(directory);
  const countersPath = join(directory, COUNTERS_FILE);
  if (starts.length === 0 && !statSync(countersPath, { throwIfNoEntry: false })?.size) {
    rmSync(countersPath, { force: true });
    return undefined;
  }
  const counters = readCounters(directory);
  if (!counters) throw logError("LOG_DAMAGED", `the counters of the log in ${directory} are damaged`);
  if (counters.closed) return { counters, full: [] };
  const full = starts.map((start): Segment => {
    const path = join(directory, segmentName(start));
    return {
      path,
      size: statSync(path).size,
      get payload() {
        return endOf(directory, start).offset - start;
      },
    };
  });
  const [start, newest] = [starts.at(-1), full.at(-1)];
  if (start === undefined || !newest) return { counters, full };
  const { filePosition: size, offset } = endOf(directory, start);
  if (offset < counters.written) return { counters, full };
  if (size < newest.size) truncateSync(newest.path, size);
  const last = { path: newest.path, size, payload: offset - start };
  return { counters: { ...counters, written: offset }, full: full.slice(0, -1), last };
}

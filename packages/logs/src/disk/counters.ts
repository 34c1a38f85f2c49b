import { logError, notFound } from "../errors.js";
import { readU64, viewOf, writeU64 } from "./format.js";
import { listSegments, readRange } from "./segments.js";

export const COUNTERS_FILE = "counters";
const VERSION = 1;
const RECORD_BYTES = 32;
const CLOSED_FLAG = 1;
const READ_ATTEMPTS = 50;

export interface Counters {
  closed: boolean;
  /** Every byte below this offset is either in a segment or dropped. */
  written: number;
  droppedByCap: number;
  droppedByFailure: number;
}

export function encodeCounters(counters: Counters): Uint8Array {
  const bytes = new Uint8Array(2 * RECORD_BYTES);
  const view = viewOf(bytes);
  view.setUint32(0, VERSION, true);
  view.setUint32(4, counters.closed ? CLOSED_FLAG : 0, true);
  writeU64(view, 8, counters.written);
  writeU64(view, 16, counters.droppedByCap);
  writeU64(view, 24, counters.droppedByFailure);
  return bytes.copyWithin(RECORD_BYTES, 0, RECORD_BYTES);
}

/** Undefined if the file is damaged, in which case the segments can still be read. */
export function readCounters(directory: string): Counters | undefined {
  for (let attempt = 0; attempt < READ_ATTEMPTS; attempt++) {
    const bytes = readRange(`${directory}/${COUNTERS_FILE}`, 0, 2 * RECORD_BYTES);
    if (bytes.length === 0 && listSegments(directory).length === 0) throw notFound(directory);
    const version = bytes.length >= 4 ? bytes.readUInt32LE(0) : 0;
    if (version > VERSION) {
      const detail = `the log in ${directory} has format ${version}, and this version reads format ${VERSION}`;
      throw logError("LOG_TOO_NEW", detail, "Upgrade to read it.");
    }
    // The copies differ when the read overlapped a rewrite.
    if (version !== VERSION || !bytes.subarray(0, RECORD_BYTES).equals(bytes.subarray(RECORD_BYTES))) continue;
    const view = viewOf(bytes);
    return {
      closed: (view.getUint32(4, true) & CLOSED_FLAG) !== 0,
      written: readU64(view, 8),
      droppedByCap: readU64(view, 16),
      droppedByFailure: readU64(view, 24),
    };
  }
  return undefined;
}

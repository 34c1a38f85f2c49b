import { closeSync, fstatSync, openSync, readdirSync, readSync } from "node:fs";
import { join } from "node:path";
import { retryWhileBusy } from "@lifesign/internal/busy-file";
import { systemErrorCode } from "@lifesign/internal/system-error";
import { unreadable } from "../errors.js";
import type { Chunk } from "../types.js";
import { decodeHeader, HEADER_BYTES, MAX_SEGMENT_BYTES, segmentName, segmentStart, viewOf } from "./format.js";

/** A frame boundary in a segment. */
export interface FramePosition {
  /** The offset that names the segment. */
  start: number;
  filePosition: number;
  offset: number;
}

export interface SegmentContent {
  chunks: Chunk[];
  /** After the last whole frame. */
  end: FramePosition;
  /** The size of what follows `end`, if that is damage and not just a torn frame. */
  damagedBytes: number;
}

const isMissing = (error: unknown) => ["ENOENT", "ENOTDIR"].includes(systemErrorCode(error));

/** The offsets at which the segments start, in order. */
export function listSegments(directory: string): number[] {
  try {
    return readdirSync(directory)
      .map(segmentStart)
      .filter((start) => start !== undefined)
      .sort((a, b) => a - b);
  } catch (error) {
    if (isMissing(error)) return [];
    throw unreadable(directory, error);
  }
}

/** Reads what there is of a file between two positions. A file can vanish at any time, and is then empty. */
export function readRange(path: string, from: number, to: number): Buffer {
  let file: number | undefined;
  try {
    // Windows can list a deleted file, and deny access to it, until its last reader has closed it.
    file = retryWhileBusy(() => openSync(path, "r"));
    // The size only saves allocating more than the file holds, which is not worth a call for a few bytes.
    const end = to - from <= 4096 ? to : Math.min(to, fstatSync(file).size);
    const bytes = Buffer.allocUnsafe(Math.max(0, end - from));
    let filled = 0;
    while (filled < bytes.length) {
      const count = readSync(file, bytes, filled, bytes.length - filled, from + filled);
      if (count === 0) break;
      filled += count;
    }
    return bytes.subarray(0, filled);
  } catch (error) {
    if (isMissing(error)) return Buffer.alloc(0);
    throw unreadable(path, error);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

export function firstFrameTime(directory: string, start: number): number | undefined {
  const bytes = readRange(join(directory, segmentName(start)), 0, HEADER_BYTES);
  return bytes.length === HEADER_BYTES ? decodeHeader(viewOf(bytes), 0)?.time : undefined;
}

/** Reads the whole frames after `from`. A frame that passes the offset `limit` is damage. */
export function readSegment(directory: string, from: FramePosition, limit: number): SegmentContent {
  const bytes = readRange(join(directory, segmentName(from.start)), from.filePosition, MAX_SEGMENT_BYTES);
  const view = viewOf(bytes);
  const runs: (Pick<Chunk, "stream" | "time" | "cursor"> & { from: number; to: number })[] = [];
  let at = 0;
  let offset = from.offset;
  let damagedBytes = 0;
  while (at + HEADER_BYTES <= bytes.length) {
    const header = decodeHeader(view, at);
    if (!header || offset + header.length > limit) {
      damagedBytes = bytes.length - at;
      break;
    }
    const { stream, time, length } = header;
    const payload = at + HEADER_BYTES;
    if (payload + length > bytes.length) break;
    at = payload + length;
    offset += length;
    const run = runs.at(-1);
    if (run?.stream === stream && run.time === time) {
      // Joined in place, so that one write per line does not cost every reader one chunk per line.
      bytes.copyWithin(run.to, payload, at);
      run.to += length;
      run.cursor = offset;
    } else {
      runs.push({ stream, time, cursor: offset, from: payload, to: at });
    }
  }
  const chunks = runs.map(({ stream, time, cursor, from, to }): Chunk => {
    return { type: "chunk", stream, time, bytes: bytes.subarray(from, to), cursor };
  });
  return { chunks, end: { start: from.start, filePosition: from.filePosition + at, offset }, damagedBytes };
}

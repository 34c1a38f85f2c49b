import { closeSync, fsyncSync, ftruncateSync, mkdirSync, openSync, unlinkSync, writeSync, writevSync } from "node:fs";
import { join, resolve } from "node:path";
import { isUint8Array } from "node:util/types";
import { retryWhileBusy } from "@lifesign/internal/busy-file";
import { systemErrorCode, unlessSystemError } from "@lifesign/internal/system-error";
import { badOption, logError } from "../errors.js";
import type { Stream } from "../types.js";
import { COUNTERS_FILE, type Counters, encodeCounters } from "./counters.js";
import {
  DEFAULT_CAP_BYTES,
  encodeHeader,
  HEADER_BYTES,
  LARGEST_CAP_BYTES,
  MAX_SEGMENT_BYTES,
  MAX_TIME,
  MIN_SEGMENT_BYTES,
  SMALLEST_CAP_BYTES,
  segmentName,
} from "./format.js";
import { type RecoveredLog, recoverLog, type Segment } from "./recover.js";

/** How long the cap waits for a segment that a program on Windows has open. The job's output waits with it. */
const BUSY_MS = 100;

/** The one writer of a log. */
export interface LogWriter {
  /** Appends bytes, by default with the present time. What the disk refuses is counted as dropped, never thrown. */
  write(stream: Stream, bytes: Uint8Array, time?: number): void;
  /** Syncs the log and marks it closed, which ends its followers. A second call does nothing. */
  close(): void;
}

/** A writer that can leave its log open for a later one: for copying a log from elsewhere, a piece at a time. */
export interface ResumedLogWriter extends LogWriter {
  /** All that the log has been given so far, dropped bytes included. */
  readonly writtenBytes: number;
  /** Leaves a gap for output that another cap has dropped already. */
  skip(bytes: number): void;
  /** Syncs the log and lets go of its files, without marking it closed. */
  suspend(): void;
}

export interface LogWriterOptions {
  /** The cap on the log's size on disk, from 64 KiB to 64 GiB. 64 MiB by default. */
  maxBytes?: number;
}

/** Creates a log in `directory`, which is made if need be and must not hold a log already. */
export function createLogWriter(directory: string, options: LogWriterOptions = {}): LogWriter {
  return new SegmentWriter(resolve(directory), capOf(options));
}

/**
 * Goes on with a log whose writer has suspended it or died, or else creates one. Undefined if the log is closed.
 * The caller sees to it that there is one writer at a time.
 */
export function resumeLogWriter(directory: string, options: LogWriterOptions = {}): ResumedLogWriter | undefined {
  const cap = capOf(options);
  const recovered = recoverLog(resolve(directory));
  return recovered?.counters.closed ? undefined : new SegmentWriter(resolve(directory), cap, recovered);
}

function capOf({ maxBytes = DEFAULT_CAP_BYTES }: LogWriterOptions): number {
  if (Number.isInteger(maxBytes) && maxBytes >= SMALLEST_CAP_BYTES && maxBytes <= LARGEST_CAP_BYTES) return maxBytes;
  throw badOption("maxBytes", maxBytes, "a whole number of bytes from 64 KiB to 64 GiB");
}

/** Failed system calls are absorbed here: trouble with the disk must never reach the process that is being logged. */
class SegmentWriter implements ResumedLogWriter {
  readonly #directory: string;
  readonly #cap: number;
  readonly #segmentBytes: number;
  readonly #countersFile: number;
  readonly #counters: Counters = { closed: false, written: 0, droppedByCap: 0, droppedByFailure: 0 };
  readonly #header = new DataView(new ArrayBuffer(HEADER_BYTES));
  /** The closed segments after the head, oldest first. */
  readonly #droppable: Segment[] = [];
  /** What all closed segments count against the cap. */
  #closedBytes = 0;
  #open: (Segment & { file: number }) | undefined;

  #released = false;

  constructor(directory: string, cap: number, recovered?: RecoveredLog) {
    this.#directory = directory;
    this.#cap = cap;
    this.#segmentBytes = Math.min(Math.max(Math.floor(cap / 16), MIN_SEGMENT_BYTES), MAX_SEGMENT_BYTES);
    this.#countersFile = recovered
      ? openSync(join(directory, COUNTERS_FILE), "r+")
      : createCountersFile(directory, this.#counters);
    Object.assign(this.#counters, recovered?.counters);
    for (const segment of recovered?.full ?? []) this.#addClosedSegment(segment);
    const last = recovered?.last;
    if (last) this.#open = { ...last, file: openSync(last.path, "a") };
  }

  get writtenBytes(): number {
    return this.#counters.written;
  }

  skip(bytes: number): void {
    this.#requireOpen();
    if (!Number.isSafeInteger(bytes) || bytes < 0) throw badOption("bytes", bytes, "a whole number");
    if (bytes === 0) return;
    this.#closeSegment();
    this.#counters.written += bytes;
    this.#counters.droppedByCap += bytes;
    this.#saveCounters();
  }

  write(stream: Stream, bytes: Uint8Array, time = Date.now()): void {
    this.#requireOpen();
    if (stream !== "stdout" && stream !== "stderr") throw badOption("stream", stream, "stdout or stderr");
    if (!isUint8Array(bytes)) throw badOption("bytes", typeof bytes, "a Uint8Array");
    if (!(time >= 0 && time <= MAX_TIME)) throw badOption("time", time, "in epoch milliseconds");
    for (let rest = bytes; rest.length > 0; ) {
      const count = unlessSystemError(() => this.#writeFrame(stream, rest, time));
      if (!count) {
        this.#recordFailure(rest.length);
        return;
      }
      rest = rest.subarray(count);
    }
  }

  close(): void {
    this.#release(true);
  }

  suspend(): void {
    this.#release(false);
  }

  #requireOpen(): void {
    if (this.#released) throw logError("LOG_CLOSED", `the log in ${this.#directory} is already closed`);
  }

  #release(closed: boolean): void {
    if (this.#released) return;
    this.#released = true;
    const open = this.#open;
    if (open) unlessSystemError(() => fsyncSync(open.file));
    this.#closeSegment();
    this.#counters.closed = closed;
    this.#saveCounters();
    unlessSystemError(() => fsyncSync(this.#countersFile));
    unlessSystemError(() => closeSync(this.#countersFile));
  }

  /** Writes as much as fits the segment and returns that count, or 0 after a short write. */
  #writeFrame(stream: Stream, bytes: Uint8Array, time: number): number {
    if (this.#open && this.#open.size + HEADER_BYTES >= this.#segmentBytes) {
      this.#closeSegment();
      this.#saveCounters();
    }
    const size = this.#open?.size ?? 0;
    const length = Math.min(bytes.length, this.#segmentBytes - size - HEADER_BYTES);
    while (this.#closedBytes + diskCost(size + HEADER_BYTES + length) > this.#cap) this.#dropOldest();
    this.#open ??= this.#openSegment();
    encodeHeader(this.#header, { stream, length, time });
    // One frame a call: a failure then tears only a frame that no reader has accepted.
    if (writevSync(this.#open.file, [this.#header, bytes.subarray(0, length)]) < HEADER_BYTES + length) return 0;
    this.#open.size += HEADER_BYTES + length;
    this.#open.payload += length;
    this.#counters.written += length;
    return length;
  }

  #openSegment(): Segment & { file: number } {
    const path = join(this.#directory, segmentName(this.#counters.written));
    return { path, size: 0, payload: 0, file: openSync(path, "wx", 0o600) };
  }

  #closeSegment(): void {
    const open = this.#open;
    if (!open) return;
    this.#open = undefined;
    unlessSystemError(() => closeSync(open.file));
    if (open.size === 0) {
      unlessSystemError(() => unlinkSync(open.path));
      return;
    }
    this.#addClosedSegment(open);
  }

  #addClosedSegment(segment: Segment): void {
    this.#closedBytes += diskCost(segment.size);
    if (this.#closedBytes > this.#cap / 4) this.#droppable.push(segment);
  }

  #dropOldest(): void {
    const [oldest] = this.#droppable;
    if (!oldest) throw new Error("The head of a log and one segment always fit its cap.");
    // Taken before the unlink, because a recovered segment reads its payload size from the file.
    const { payload } = oldest;
    // A segment that cannot be deleted fails the write, so that the cap holds.
    unlessSystemError(() => retryWhileBusy(() => unlinkSync(oldest.path), BUSY_MS), "ENOENT");
    this.#droppable.shift();
    this.#closedBytes -= diskCost(oldest.size);
    this.#counters.droppedByCap += payload;
    this.#saveCounters();
  }

  #recordFailure(lost: number): void {
    const open = this.#open;
    if (open) unlessSystemError(() => ftruncateSync(open.file, open.size));
    this.#closeSegment();
    this.#counters.written += lost;
    this.#counters.droppedByFailure += lost;
    this.#saveCounters();
  }

  #saveCounters(): void {
    unlessSystemError(() => writeSync(this.#countersFile, encodeCounters(this.#counters), 0, undefined, 0));
  }
}

/** What a segment counts against the cap. A small file still takes a whole block. */
function diskCost(size: number): number {
  return Math.max(size, MIN_SEGMENT_BYTES);
}

function createCountersFile(directory: string, counters: Counters): number {
  const path = join(directory, COUNTERS_FILE);
  let file: number | undefined;
  try {
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    file = openSync(path, "wx", 0o600);
    const bytes = encodeCounters(counters);
    for (let done = 0; done < bytes.length; ) done += writeSync(file, bytes, done);
    return file;
  } catch (cause) {
    const code = systemErrorCode(cause);
    if (file !== undefined) {
      unlessSystemError(() => unlinkSync(path));
      closeSync(file);
    }
    if (code === "EEXIST" && (cause as NodeJS.ErrnoException).syscall === "open") {
      throw logError("LOG_EXISTS", `${directory} already holds a log`, "Give each log a folder of its own.", {
        cause,
      });
    }
    const detail = `could not create a log in ${directory} (${code})`;
    throw logError("LOG_NOT_CREATED", detail, "Check the path, its permissions and the free space.", { cause });
  }
}

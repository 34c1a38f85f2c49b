import { setImmediate as nextTurn } from "node:timers/promises";
import { readCounters } from "../disk/counters.js";
import { type FramePosition, listSegments, readSegment, type SegmentContent } from "../disk/segments.js";
import type { Chunk, Gap } from "../types.js";
import type { View } from "./view.js";

export const startOf = (item: Chunk | Gap) => item.cursor - (item.type === "gap" ? item.bytes : item.bytes.length);

export function sliceChunk(chunk: Chunk, from: number, to = chunk.bytes.length): Chunk {
  if (from === 0 && to >= chunk.bytes.length) return chunk;
  const bytes = chunk.bytes.subarray(from, to);
  return { type: "chunk", stream: chunk.stream, time: chunk.time, bytes, cursor: startOf(chunk) + from + bytes.length };
}

const gap = (from: number, to: number): Gap => ({ type: "gap", bytes: to - from, cursor: to });

/** A log up to where it ended at one moment. Segments are read on demand, and one that has vanished is a gap. */
export class Snapshot implements View {
  readonly path: string;
  readonly starts: number[];
  readonly end: number;
  /** Nothing more will be written. */
  readonly complete: boolean;
  /** Damage at the end of a log that was not closed. Nothing records its payload, so its size on disk stands in. */
  readonly damage: Gap | undefined;
  readonly #signal: AbortSignal | undefined;
  readonly #resume: FramePosition | undefined;
  readonly #last: SegmentContent | undefined;
  #recent: SegmentContent | undefined;

  /** With `previous`, only what comes after its end can be read. */
  constructor(directory: string, finished = false, signal?: AbortSignal, previous?: Snapshot) {
    this.path = directory;
    this.#signal = signal;
    this.#resume = previous ? previous.#last?.end : undefined;
    // The counters are read before the segments are listed, so every byte that they count is listed or dropped.
    const { written = 0, closed = false } = readCounters(directory) ?? {};
    this.starts = listSegments(directory);
    const newest = this.starts.at(-1);
    // A listing that overlaps rotations can hold a new segment and miss the one before it.
    if (newest !== undefined && newest > written) {
      this.starts = [...listSegments(directory).filter((start) => start < newest), newest];
    }
    this.#last = newest === undefined ? undefined : this.#read(newest, closed ? written : Number.POSITIVE_INFINITY);
    this.end = Math.max(written, this.#last?.end.offset ?? 0, previous?.end ?? 0);
    this.complete = closed || finished;
    const damagedBytes = this.#last?.end.offset === this.end ? this.#last.damagedBytes : 0;
    this.damage = damagedBytes > 0 && !closed ? { type: "gap", bytes: damagedBytes, cursor: this.end } : undefined;
  }

  next(finished: boolean | undefined): Snapshot {
    return new Snapshot(this.path, finished, this.#signal, this);
  }

  /** Everything from an offset to the end, a segment at a time. */
  async *forward(from: number): AsyncGenerator<(Chunk | Gap)[]> {
    let position = from;
    for (let index = Math.max(0, this.#indexAt(from)); index < this.starts.length; index++) {
      if (await this.#aborted()) return;
      const items: (Chunk | Gap)[] = [];
      for (const chunk of this.#chunksOf(index)) {
        if (chunk.cursor <= position) continue;
        const start = startOf(chunk);
        if (start > position) items.push(gap(position, start));
        items.push(sliceChunk(chunk, Math.max(0, position - start)));
        position = chunk.cursor;
      }
      yield items;
    }
    if (position < this.end) yield [gap(position, this.end)];
  }

  /** The chunks before an offset, newest first, a segment at a time. */
  async *backward(before: number): AsyncGenerator<Chunk[]> {
    for (let index = this.#indexAt(before - 1); index >= 0; index--) {
      if (await this.#aborted()) return;
      yield this.#chunksOf(index)
        .filter((chunk) => startOf(chunk) < before)
        .map((chunk) => sliceChunk(chunk, 0, before - startOf(chunk)))
        .reverse();
    }
  }

  /** Segments are read synchronously, so the event loop gets a turn before each. */
  async #aborted(): Promise<boolean> {
    await nextTurn();
    return this.#signal?.aborted ?? false;
  }

  #indexAt(offset: number): number {
    return this.starts.findLastIndex((start) => start <= offset);
  }

  #chunksOf(index: number): Chunk[] {
    const start = this.starts[index];
    const next = this.starts[index + 1];
    if (start === undefined || next === undefined) return this.#last?.chunks ?? [];
    if (this.#recent?.end.start !== start) this.#recent = this.#read(start, next);
    return this.#recent.chunks;
  }

  #read(start: number, limit: number): SegmentContent {
    const from = this.#resume?.start === start ? this.#resume : { start, filePosition: 0, offset: start };
    return readSegment(this.path, from, limit);
  }
}

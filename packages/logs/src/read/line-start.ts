import { NEWLINE } from "../disk/format.js";
import { lastRowAddress } from "../text/row-moves.js";
import type { LineOptions, Stream } from "../types.js";
import { LineAssembler, type LineStart, PIECE_BYTES } from "./assembler.js";
import { sliceChunk, startOf } from "./snapshot.js";
import type { View } from "./view.js";

/** A stream with no output in this many bytes is assumed to have no open line, or a seek could read the whole log. */
const SILENCE_BYTES = 1024 * 1024;
const BYTES_PER_LINE_GUESS = 128;

/** `replayFrom` is where decoding must begin for the lines that are open at the cursor to come out whole. */
type Seek = LineStart & { replayFrom: number };

export async function findLineStart(snapshot: View, floor: number, options: LineOptions): Promise<Seek> {
  const { tail, stream, signal } = options;
  const seek = async (cursor: number, skip = 0, resumed = cursor === options.cursor): Promise<Seek> => {
    return { cursor, skip, resumed, replayFrom: await startOfOpenLines(snapshot, cursor, stream) };
  };
  if (tail === undefined) return seek(floor);
  if (tail === 0) return seek(snapshot.end, Number.POSITIVE_INFINITY);

  // The lines of a widening window are decoded and counted, so the cost follows the answer and not the log.
  for (let window = (tail + 1) * BYTES_PER_LINE_GUESS; ; ) {
    const start = await seek(Math.max(floor, snapshot.end - window));
    const { ends, ids } = await lastLines(snapshot, start, tail, options);
    const index = ends.length - tail;
    const cursor = ends[index];
    if (cursor !== undefined) {
      const found = await seek(cursor, ends[index - 1] === cursor ? 1 : 0, false);
      return { ...found, replayFrom: ids.slice(index).reduce((a, b) => Math.min(a, b), found.replayFrom) };
    }
    if (start.cursor === floor || signal?.aborted) return start;
    window = 8 * (snapshot.end - start.replayFrom);
  }
}

/** Where the selected lines begin and end: at least the last `count + 1`, if there are that many. */
async function lastLines(snapshot: View, start: Seek, count: number, options: LineOptions) {
  const ends: number[] = [];
  const ids: number[] = [];
  const assembler = new LineAssembler(options, start, (item, at) => {
    if (item.type === "gap") return;
    ends.push(at);
    ids.push(item.id);
    if (ends.length > 2 * count + 1024) for (const list of [ends, ids]) list.splice(0, list.length - count - 1);
  });
  for await (const items of snapshot.forward(start.replayFrom)) {
    for (const item of items) {
      if (item.type === "gap") {
        assembler.push(item);
        continue;
      }
      for (let at = 0; at < item.bytes.length && !options.signal?.aborted; at += PIECE_BYTES) {
        assembler.push(sliceChunk(item, at, at + PIECE_BYTES));
        if (assembler.isFull) await assembler.settle();
      }
    }
  }
  assembler.flush(snapshot.end, snapshot.complete ? "end" : "pause");
  await assembler.settle();
  return { ends, ids };
}

async function startOfOpenLines(snapshot: View, cursor: number, only: Stream | undefined): Promise<number> {
  // For each stream whose last newline is still to be found, its earliest byte so far.
  const searching = new Map<Stream, number>((only ? [only] : (["stdout", "stderr"] as const)).map((s) => [s, cursor]));
  let earliest = cursor;
  let position = cursor;
  for await (const chunks of snapshot.backward(cursor)) {
    for (const chunk of chunks) {
      // One byte of the gap is replayed, so that a character that it cut is dropped as in a full read.
      if (chunk.cursor < position) return position - 1;
      position = startOf(chunk);
      if (searching.has(chunk.stream)) {
        const afterNewline = chunk.bytes.lastIndexOf(NEWLINE) + 1;
        const address = afterNewline > 0 ? undefined : lastRowAddress(chunk.bytes);
        if (afterNewline < chunk.bytes.length) earliest = position + (address ?? afterNewline);
        if (afterNewline > 0 || address !== undefined) searching.delete(chunk.stream);
        else searching.set(chunk.stream, position);
      }
      for (const [stream, seen] of searching) if (seen - position > SILENCE_BYTES) searching.delete(stream);
      if (searching.size === 0) return earliest;
    }
  }
  return position > 0 ? position - 1 : earliest;
}

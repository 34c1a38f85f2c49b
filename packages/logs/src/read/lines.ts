import { NEWLINE } from "../disk/format.js";
import { isPlainText } from "../text/plain.js";
import type { Chunk, Gap, Line, LineOptions } from "../types.js";
import { LineAssembler, PIECE_BYTES } from "./assembler.js";
import { snapshotsFrom } from "./follow.js";
import { findLineStart } from "./line-start.js";
import { sliceChunk } from "./snapshot.js";
import type { BeginRead } from "./view.js";

const BATCH_LINES = 1000;
/** Below this size, checking for plain text costs more than it saves. */
const PASS_THROUGH_BYTES = 1024;

type Batch = (Line | Gap)[];

export async function* readLines(begin: BeginRead, options: LineOptions): AsyncGenerator<Batch> {
  for await (const batch of assemble(begin, options, "lines")) {
    if (options.signal?.aborted) return;
    if (Array.isArray(batch) && batch.length > 0) yield batch;
  }
}

export async function* readText(begin: BeginRead, options: LineOptions): AsyncGenerator<string | Uint8Array | Gap> {
  for await (const batch of assemble(begin, options, "text")) {
    for (const part of Array.isArray(batch) ? joinLines(batch) : [batch]) {
      if (options.signal?.aborted) return;
      yield part;
    }
  }
}

function* joinLines(batch: Batch): Generator<string | Gap> {
  let text = "";
  for (const item of batch) {
    if (item.type === "line") {
      text += `${item.text}\n`;
      continue;
    }
    if (text) yield text;
    text = "";
    yield item;
  }
  if (text) yield text;
}

/** For the text view, whole lines that need no decoding pass through as bytes. */
async function* assemble(begin: BeginRead, options: LineOptions, view: "lines" | "text") {
  const { first, floor } = await begin(options);
  const start = await findLineStart(first, floor, options);
  const batch: Batch = [];
  const assembler = new LineAssembler(options, start, (item) => batch.push(item));
  let position = start.replayFrom;
  for await (const snapshot of snapshotsFrom(first, options)) {
    for await (const items of snapshot.forward(position)) {
      for (const item of items) {
        if (item.type === "gap") {
          assembler.push(item);
          continue;
        }
        const large = view === "text" && item.bytes.length >= PASS_THROUGH_BYTES;
        for (const part of large ? splitAtWholeLines(item) : [item]) {
          if (large && assembler.wouldPassThrough(part) && isPlainText(part.bytes)) {
            yield batch.splice(0);
            yield part.bytes;
            continue;
          }
          for (let at = 0; at < part.bytes.length; at += PIECE_BYTES) {
            assembler.push(sliceChunk(part, at, at + PIECE_BYTES));
            if (assembler.isFull) await assembler.settle();
            if (options.signal?.aborted) return;
            if (batch.length >= BATCH_LINES) yield batch.splice(0);
          }
        }
      }
      await assembler.settle();
      yield batch.splice(0);
    }
    position = snapshot.end;
    const last = snapshot.complete || !options.follow;
    if (last || view === "lines") assembler.flush(position, snapshot.complete ? "end" : "pause");
    await assembler.settle();
    if (last && snapshot.damage) batch.push(snapshot.damage);
    yield batch.splice(0);
  }
}

/** Splits a chunk in three: the end of the open line, the whole lines, and the start of the next line. */
function splitAtWholeLines(chunk: Chunk): Chunk[] {
  const from = chunk.bytes.indexOf(NEWLINE) + 1;
  const to = chunk.bytes.lastIndexOf(NEWLINE) + 1;
  return from === to ? [chunk] : [sliceChunk(chunk, 0, from), sliceChunk(chunk, from, to), sliceChunk(chunk, to)];
}

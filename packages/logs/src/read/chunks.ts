import { NEWLINE } from "../disk/format.js";
import type { Chunk, Gap, ReadOptions, Stream } from "../types.js";
import { snapshotsFrom } from "./follow.js";
import { startOf } from "./snapshot.js";
import type { BeginRead, View } from "./view.js";

export async function* readChunks(begin: BeginRead, options: ReadOptions): AsyncGenerator<Chunk | Gap> {
  const { stream, since = 0, tail, follow, signal } = options;
  const { first, floor } = await begin(options);
  let position = tail === undefined ? floor : await startOfLastLines(first, tail, floor, stream);
  for await (const snapshot of snapshotsFrom(first, options)) {
    for await (const items of snapshot.forward(position)) {
      for (const item of items) {
        if (signal?.aborted) return;
        if (item.type === "gap" || (item.time >= since && (!stream || item.stream === stream))) yield item;
      }
    }
    position = snapshot.end;
    if (snapshot.damage && (snapshot.complete || !follow) && !signal?.aborted) yield snapshot.damage;
  }
}

/** Counts as tail(1) would in the bytes that are read. A gap ends a line too. */
async function startOfLastLines(snapshot: View, count: number, floor: number, stream?: Stream): Promise<number> {
  let wanted = count;
  let position = snapshot.end;
  let atLineEnd = true;
  for await (const chunks of snapshot.backward(snapshot.end)) {
    for (const chunk of chunks) {
      if (chunk.cursor <= floor) return floor;
      if (chunk.cursor < position) atLineEnd = true;
      if (atLineEnd && wanted === 0) return position;
      position = startOf(chunk);
      if (stream && chunk.stream !== stream) continue;
      let at = atLineEnd ? chunk.bytes.length - 1 : chunk.bytes.lastIndexOf(NEWLINE);
      atLineEnd = false;
      for (; at >= 0; at = at === 0 ? -1 : chunk.bytes.lastIndexOf(NEWLINE, at - 1)) {
        if (wanted-- === 0) return Math.max(floor, position + at + 1);
      }
    }
  }
  return count === 0 ? snapshot.end : floor;
}

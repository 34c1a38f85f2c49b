import { firstFrameTime } from "../disk/segments.js";
import type { LineOptions } from "../types.js";
import { Snapshot } from "./snapshot.js";
import { checkCursor, checkOptions } from "./view.js";

export async function beginRead(directory: string, options: LineOptions): Promise<{ first: Snapshot; floor: number }> {
  checkOptions(options);
  const { cursor = 0, since } = options;
  const first = new Snapshot(directory, options.finished?.(), options.signal);
  checkCursor(cursor, first);
  return { first, floor: since === undefined ? cursor : Math.max(cursor, await offsetAtTime(first, since)) };
}

/** The offset after the last output older than `since`. A gap after it is kept: it may have held newer output. */
async function offsetAtTime(snapshot: Snapshot, since: number): Promise<number> {
  let offset = 0;
  // Not a binary search: a clock that was set back leaves the times out of order.
  for (const start of snapshot.starts) {
    const time = firstFrameTime(snapshot.path, start);
    if (time === undefined) continue;
    if (time >= since) break;
    offset = start;
  }
  for await (const items of snapshot.forward(offset)) {
    for (const item of items) {
      if (item.type === "gap") continue;
      if (item.time >= since) return offset;
      offset = item.cursor;
    }
  }
  return offset;
}

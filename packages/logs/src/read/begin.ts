import { isRegExp } from "node:util/types";
import { firstFrameTime } from "../disk/segments.js";
import { badOption, LogError } from "../errors.js";
import type { LineOptions } from "../types.js";
import { Snapshot } from "./snapshot.js";

const isCount = (value: number) => Number.isSafeInteger(value) && value >= 0;

/** Checks the options and looks at the log. `floor` is the first offset that `cursor` and `since` allow. */
export async function beginRead(directory: string, options: LineOptions): Promise<{ first: Snapshot; floor: number }> {
  const { stream, cursor = 0, since, tail = 0, grep } = options;
  if (stream !== undefined && stream !== "stdout" && stream !== "stderr") {
    throw badOption("stream", stream, "stdout or stderr");
  }
  if (!isCount(cursor)) throw badOption("cursor", cursor, "a whole number, 0 or more");
  if (!isCount(tail)) throw badOption("tail", tail, "a whole number, 0 or more");
  if (since !== undefined && !Number.isFinite(since)) throw badOption("since", since, "in epoch milliseconds");
  if (grep !== undefined && !isRegExp(grep)) throw badOption("grep", grep, "a RegExp");

  const first = new Snapshot(directory, options.finished?.(), options.signal);
  if (cursor > first.end) {
    const message = `The cursor ${cursor} is past the end (${first.end}) of the log in ${directory}. Read it again without one.`;
    throw new LogError("LOG_BAD_CURSOR", message);
  }
  return { first, floor: since === undefined ? cursor : Math.max(cursor, await offsetAtTime(first, since)) };
}

/** The end of the older output. A gap that follows it is not skipped, since it may have held newer output. */
async function offsetAtTime(snapshot: Snapshot, since: number): Promise<number> {
  let offset = 0;
  // Not a binary search: a clock that was set back leaves the times out of order.
  for (const start of snapshot.starts) {
    const time = firstFrameTime(snapshot.directory, start);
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

import { isRegExp } from "node:util/types";
import { badOption, logError } from "../errors.js";
import type { Chunk, Gap, LineOptions } from "../types.js";

/** A log as it was at one moment, whether it is stored in segments or in a plain file. */
export interface View {
  /** What to watch for changes. */
  readonly path: string;
  readonly end: number;
  /** Nothing more will be written. */
  readonly complete: boolean;
  readonly damage: Gap | undefined;
  /** Everything from an offset to the end, in batches. */
  forward(from: number): AsyncIterable<(Chunk | Gap)[]>;
  /** The chunks before an offset, newest first, in batches. */
  backward(before: number): AsyncIterable<Chunk[]>;
  /** The log as it is now. Only what comes after this view's end can be read from it. */
  next(finished: boolean | undefined): View;
}

/** Validates the options and takes the first view. `floor` is the first offset that `cursor` and `since` allow. */
export type BeginRead = (options: LineOptions) => Promise<{ first: View; floor: number }>;

const isCount = (value: number) => Number.isSafeInteger(value) && value >= 0;

export function checkOptions({ stream, cursor = 0, since, tail = 0, grep, find }: LineOptions): void {
  if (stream !== undefined && stream !== "stdout" && stream !== "stderr") {
    throw badOption("stream", stream, "stdout or stderr");
  }
  if (!isCount(cursor)) throw badOption("cursor", cursor, "a whole number, 0 or more");
  if (!isCount(tail)) throw badOption("tail", tail, "a whole number, 0 or more");
  if (since !== undefined && !Number.isFinite(since)) throw badOption("since", since, "in epoch milliseconds");
  if (grep !== undefined && !isRegExp(grep)) throw badOption("grep", grep, "a RegExp");
  if (find !== undefined && typeof find !== "string") throw badOption("find", find, "a string");
}

export function checkCursor(cursor: number, { end, path }: View): void {
  if (cursor <= end) return;
  const detail = `the cursor ${cursor} is past the end (${end}) of the log in ${path}`;
  throw logError("INVALID_CURSOR", detail, "Read it again without one.");
}

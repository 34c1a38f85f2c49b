/** The two outputs of a process. */
export type Stream = "stdout" | "stderr";

/** Exact bytes that one stream produced within one millisecond. */
export interface Chunk {
  type: "chunk";
  stream: Stream;
  /** Epoch milliseconds. */
  time: number;
  bytes: Uint8Array;
  /** The offset after these bytes. */
  cursor: number;
}

/** Output of either stream that is not on disk: dropped by the cap or by a failed write, or damaged. */
export interface Gap {
  type: "gap";
  bytes: number;
  /** The offset after the gap. */
  cursor: number;
}

/** A line as a terminal would have left it. */
export interface Line {
  type: "line";
  /** The offset of the line's first byte. A partial line is sent again under the same id as it changes. */
  id: number;
  stream: Stream;
  /** When its latest byte was written, in epoch milliseconds. */
  time: number;
  text: string;
  /** The line has no newline yet, and may still change. */
  partial: boolean;
  clipped: boolean;
  /** With `find`: a match in the part that was clipped, with the text around it. */
  excerpt?: string;
  /** In an agent's conversation, whose line it is. */
  from?: "user" | "agent" | "tool" | "error";
  /** Resuming here loses nothing, and repeats only lines that had no newline. */
  cursor: number;
}

/** Which part of a log to read. The options combine. */
export interface ReadOptions {
  /** Both streams by default. */
  stream?: Stream;
  /** Resume after the item that carried this cursor. */
  cursor?: number;
  /** Only what was written at or after this time, in epoch milliseconds. */
  since?: number;
  /** Start at the last N lines; with `grep`, at the last N matches. */
  tail?: number;
  /** Wait for more output until the writer closes. */
  follow?: boolean;
  /** Aborting ends the iteration quietly. */
  signal?: AbortSignal;
  /** Asked now and then. Once it is true the log counts as closed, for a killed writer never closes it. */
  finished?: () => boolean;
}

/** Options of the two text views. */
export interface LineOptions extends ReadOptions {
  /** Only lines whose visible text matches. A pattern that is too slow ends the read with `INVALID_OPTION`. */
  grep?: RegExp;
  /** Only lines that contain this text, in any case. Unlike `grep`, it also looks at what a long line has past its clip. */
  find?: string;
  /** Keep colours and text attributes (SGR). Each line opens and resets its own. */
  colour?: boolean;
  /** A longer line is clipped. 4,000 by default, and at most 16,000,000. */
  maxLineCharacters?: number;
}

/** How much a log was given, and how much of that it lost. */
export interface LogStats {
  /** Everything that the process wrote, dropped bytes included. Measured when first read. */
  readonly writtenBytes: number;
  /** What cannot be read: the two counts below, and segments that were cut short or lost. Measured when first read. */
  readonly droppedBytes: number;
  readonly droppedByCap: number;
  readonly droppedByFailure: number;
  /** The size of the segments, which is what the cap bounds. Measured when first read. */
  readonly diskBytes: number;
  readonly closed: boolean;
}

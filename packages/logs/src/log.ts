import { isAbsolute, resolve } from "node:path";
import { beginRead } from "./read/begin.js";
import { readChunks } from "./read/chunks.js";
import { readLines, readText } from "./read/lines.js";
import { beginPlainRead, plainFingerprint, readPlainStats } from "./read/plain-file.js";
import { readStats } from "./read/stats.js";
import type { BeginRead } from "./read/view.js";
import type { Chunk, Gap, Line, LineOptions, LogStats, ReadOptions } from "./types.js";

/** A reader of one log. It holds nothing open between iterations, and never writes. */
export interface Log {
  /** One small read, whatever the log's size. */
  stats(): LogStats;
  /** The exact bytes. */
  read(options?: ReadOptions): AsyncIterable<Chunk | Gap>;
  /** Terminal text in batches of lines, partial ones included: for apps, APIs and web pages. */
  lines(options?: LineOptions): AsyncIterable<(Line | Gap)[]>;
  /** The same lines as newline-terminated text, in strings and UTF-8 bytes: for a pipe or a file. */
  text(options?: LineOptions): AsyncIterable<string | Uint8Array | Gap>;
  /**
   * Only for a plain file: a digest of what it holds up to an offset, which changes when the file is replaced or
   * rewritten. Undefined if it is missing or shorter.
   */
  fingerprint?(end: number): string | undefined;
}

/** Opens the log in `directory`. The disk is first touched, and a missing log reported, when a method is used. */
export function openLog(directory: string): Log {
  const path = isAbsolute(directory) ? directory : resolve(directory);
  return { stats: () => readStats(path), ...readers((options) => beginRead(path, options)) };
}

/**
 * Opens a plain file that another program writes. It all counts as stdout, `since` and `stream` are refused, and
 * following ends only through `finished` or `signal`.
 */
export function openPlainLog(file: string): Log {
  const path = resolve(file);
  return {
    stats: () => readPlainStats(path),
    fingerprint: (end) => plainFingerprint(path, end),
    ...readers((options) => beginPlainRead(path, options)),
  };
}

function readers(begin: BeginRead): Omit<Log, "stats"> {
  return {
    read: (options = {}) => readChunks(begin, options),
    lines: (options = {}) => readLines(begin, options),
    text: (options = {}) => readText(begin, options),
  };
}

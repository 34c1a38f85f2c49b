import { type Stats, statSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { systemErrorCode } from "@lifesign/internal/system-error";
import { readRange } from "../disk/segments.js";
import { logError, unreadable } from "../errors.js";
import type { Chunk, Gap, LineOptions, LogStats } from "../types.js";
import { checkCursor, checkOptions, type View } from "./view.js";

const BLOCK_BYTES = 256 * 1024;
const FINGERPRINT_BYTES = 256;

function statOf(path: string): Stats | undefined {
  let stats: Stats;
  try {
    stats = statSync(path);
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes(systemErrorCode(error))) return undefined;
    throw unreadable(path, error);
  }
  // Reading a pipe would block, and take the output from its real reader.
  if (!stats.isFile()) throw logError("LOG_UNREADABLE", `${path} is not a regular file`, "Name a log file.");
  return stats;
}

const missing = (path: string) =>
  logError("LOG_NOT_FOUND", `there is no file ${path}`, "It was removed, or has not been created yet.");

/** A file that another program writes. When it is truncated or replaced, offsets go on from the earlier end. */
class FileView implements View {
  readonly path: string;
  readonly end: number;
  readonly complete: boolean;
  readonly damage = undefined;
  readonly stats: Stats | undefined;
  /** The offset of the file's first byte. */
  readonly #base: number;
  /** The last bytes. A file that was truncated and has grown past its old size no longer has them. */
  readonly #fingerprint: Buffer;
  readonly #signal: AbortSignal | undefined;

  constructor(path: string, finished = false, signal?: AbortSignal, previous?: FileView) {
    this.path = path;
    this.complete = finished;
    this.#signal = signal;
    this.stats = statOf(path);
    const size = this.stats?.size ?? 0;
    this.#fingerprint = this.#bytesBefore(size);
    this.#base = !previous ? 0 : this.#continues(previous) ? previous.#base : previous.end;
    this.end = this.#base + size;
  }

  next(finished: boolean | undefined): View {
    return new FileView(this.path, finished, this.#signal, this);
  }

  async *forward(from: number): AsyncGenerator<(Chunk | Gap)[]> {
    for (let at = Math.max(from, this.#base); at < this.end && !(await this.#aborted()); at += BLOCK_BYTES) {
      const to = Math.min(at + BLOCK_BYTES, this.end);
      const chunk = this.#chunk(at, to);
      if (chunk.cursor > at) yield [chunk];
      if (chunk.cursor === to) continue;
      yield [{ type: "gap", bytes: this.end - chunk.cursor, cursor: this.end }];
      return;
    }
  }

  async *backward(before: number): AsyncGenerator<Chunk[]> {
    for (let at = before; at > this.#base && !(await this.#aborted()); at -= BLOCK_BYTES) {
      yield [this.#chunk(Math.max(this.#base, at - BLOCK_BYTES), at)];
    }
  }

  #chunk(from: number, to: number): Chunk {
    const bytes = readRange(this.path, from - this.#base, to - this.#base);
    return {
      type: "chunk",
      stream: "stdout",
      time: Math.max(0, Math.floor(this.stats?.mtimeMs ?? 0)),
      bytes,
      cursor: from + bytes.length,
    };
  }

  #bytesBefore(position: number): Buffer {
    return readRange(this.path, Math.max(0, position - FINGERPRINT_BYTES), position);
  }

  #continues(previous: FileView): boolean {
    const [was, is] = [previous.stats, this.stats];
    if (!was || !is || was.ino !== is.ino || was.size > is.size) return false;
    return this.#bytesBefore(was.size).equals(previous.#fingerprint);
  }

  async #aborted(): Promise<boolean> {
    await nextTurn();
    return this.#signal?.aborted ?? false;
  }
}

export async function beginPlainRead(path: string, options: LineOptions): Promise<{ first: View; floor: number }> {
  checkOptions(options);
  for (const [name, lacks] of [
    ["since", "record when each line was written"],
    ["stream", "keep stdout and stderr apart"],
  ] as const) {
    if (options[name] === undefined) continue;
    const detail = `the log ${path} is a plain file, which does not ${lacks}`;
    throw logError("INVALID_OPTION", detail, `Read it without the option ${name}.`);
  }
  const first = new FileView(path, options.finished?.(), options.signal);
  if (!first.stats && (first.complete || !options.follow)) throw missing(path);
  checkCursor(options.cursor ?? 0, first);
  return { first, floor: options.cursor ?? 0 };
}

export function plainFingerprint(path: string, end: number): string | undefined {
  const stats = statOf(path);
  if (!stats || stats.size < end) return undefined;
  // Few readers ask for this, and loading the module would slow every command.
  const { createHash } = process.getBuiltinModule("node:crypto");
  const last = readRange(path, Math.max(0, end - FINGERPRINT_BYTES), end);
  return createHash("sha256").update(`${stats.ino} `).update(last).digest("hex").slice(0, 16);
}

export function readPlainStats(path: string): LogStats {
  const size = statOf(path)?.size;
  if (size === undefined) throw missing(path);
  return { writtenBytes: size, diskBytes: size, droppedBytes: 0, droppedByCap: 0, droppedByFailure: 0, closed: false };
}

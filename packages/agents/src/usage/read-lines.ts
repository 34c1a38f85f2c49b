import { createHash } from "node:crypto";
import { constants, statSync } from "node:fs";
import { type FileHandle, open } from "node:fs/promises";
import { Decompress } from "fzstd";
import { agentError } from "../errors.js";
import { parseLine } from "../json-lines.js";
import type { TranscriptNotes, UsageLines } from "./line-format.js";
import { toModelCall } from "./model-call.js";
import type { ModelCall, UsageBatch } from "./types.js";

const CHUNK_BYTES = 1024 * 1024;
/** A longer line is skipped. Only pasted files and images make one, and those lines record no call. */
const MAX_LINE_BYTES = 64 * 1024 * 1024;
const CHECKED_BYTES = 256;
const NEWLINE = 10;

interface Position {
  /** The file's inode, size and time of change when it was read to its end. */
  stamp?: string;
  /** Where the first line begins that has not been read whole. */
  offset: number;
  /** Of the bytes just before the offset. If they differ, the file was rewritten, and is read from its start. */
  digest: string;
  notes: TranscriptNotes;
}

async function digestBefore(file: FileHandle, offset: number): Promise<string> {
  const length = Math.min(offset, CHECKED_BYTES);
  const { buffer } = await file.read(Buffer.alloc(length), 0, length, offset - length);
  return createHash("sha256").update(buffer).digest("base64").slice(0, 16);
}

async function* decompressed(chunks: AsyncIterable<Buffer>, path: string): AsyncIterable<Buffer> {
  const output: Buffer[] = [];
  const decoder = new Decompress((data) => output.push(Buffer.from(data)));
  for await (const chunk of chunks) {
    try {
      decoder.push(chunk);
    } catch (cause) {
      // The decoder's errors have a number as their code.
      if (!(cause instanceof Error && "code" in cause)) throw cause;
      throw agentError("STORE_UNREADABLE", `${path} cannot be read (${cause.message})`, undefined, { cause });
    }
    yield* output.splice(0);
  }
}

/** Splits bytes into lines, and counts the bytes of the whole ones. */
class LineSplitter {
  #pieces: Buffer[] = [];
  #pendingBytes = 0;

  constructor(public offset: number) {}

  *linesIn(chunk: Buffer): Iterable<Buffer> {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      this.#keep(chunk.subarray(start, end));
      yield this.unfinished();
      this.offset += this.#pendingBytes + 1;
      this.#pieces = [];
      this.#pendingBytes = 0;
      start = end + 1;
    }
    this.#keep(chunk.subarray(start));
  }

  unfinished(): Buffer {
    return this.#pieces.length === 1 ? (this.#pieces[0] as Buffer) : Buffer.concat(this.#pieces);
  }

  #keep(piece: Buffer): void {
    this.#pendingBytes += piece.length;
    if (this.#pendingBytes > MAX_LINE_BYTES) this.#pieces = [];
    else this.#pieces.push(piece);
  }
}

/** Reads the lines that a transcript has gained. One that ends in `.zst` is compressed, and is read whole. */
export async function* readLines(format: UsageLines, path: string, saved?: string): AsyncIterable<UsageBatch> {
  const before: Position | undefined = saved ? JSON.parse(saved) : undefined;
  const stats = statSync(path);
  const stamp = `${stats.ino} ${stats.size} ${stats.mtimeMs}`;
  if (!stats.isFile() || stamp === before?.stamp) return;
  const file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const isCompressed = path.endsWith(".zst");
    const goesOn = before && !isCompressed && before.digest === (await digestBefore(file, before.offset));
    const notes = goesOn ? before.notes : (format.notesOn?.(path) ?? {});
    const splitter = new LineSplitter(goesOn ? before.offset : 0);
    const marks = format.marks.map((mark) => Buffer.from(mark));
    const callsIn = (line: Buffer, notes: TranscriptNotes): ModelCall[] => {
      const raw = marks.some((mark) => line.includes(mark)) && format.callIn(parseLine(line.toString()), notes);
      const call = raw && toModelCall(raw, notes, Math.floor(stats.mtimeMs));
      return call ? [call] : [];
    };
    const positionNow = async (stamp?: string) => {
      const { offset } = splitter;
      return JSON.stringify({ stamp, offset, digest: await digestBefore(file, offset), notes } satisfies Position);
    };
    const chunks = file.createReadStream({ start: splitter.offset, highWaterMark: CHUNK_BYTES, autoClose: false });
    for await (const chunk of isCompressed ? decompressed(chunks, path) : chunks) {
      const calls: ModelCall[] = [];
      for (const line of splitter.linesIn(chunk)) calls.push(...callsIn(line, notes));
      yield { calls, position: await positionNow() };
    }
    // A last line without its newline is read again next time, so it must leave the notes as they are.
    yield { calls: callsIn(splitter.unfinished(), { ...notes }), position: await positionNow(stamp) };
  } finally {
    await file.close();
  }
}

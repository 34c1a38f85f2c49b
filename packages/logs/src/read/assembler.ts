import { lineFinder, TerminalDecoder, type TextLine } from "../text/decoder.js";
import { MAX_LINE_CHARACTERS } from "../text/line-buffer.js";
import { stripStyles } from "../text/style.js";
import type { Chunk, Gap, Line, LineOptions, Stream } from "../types.js";
import { GuardedPattern } from "./pattern.js";
import { startOf } from "./snapshot.js";

/** Where a text view begins. */
export interface LineStart {
  /** Lines that end before this offset are left out. */
  cursor: number;
  /** How many unterminated lines at exactly `cursor` are left out too. */
  skip: number;
  /** The cursor came from the caller, who has therefore received the line that ends at it. */
  resumed: boolean;
}

/** `at` is the offset of a line's newline, or of the gap or end that cut it short. */
type Sink = (item: Line | Gap, at: number) => void;

interface OpenLine {
  stream: Stream;
  decoder: TerminalDecoder;
  /** Unset between lines. */
  id?: number;
  time: number;
  end: number;
  /** The text that was last emitted as a partial line. */
  sent?: string;
  /** After a gap, how many leading UTF-8 continuation bytes may still have to be skipped. */
  cutCharacterBytes: number;
}

/** An item that waits for `settle`. With `tested`, it is sent only if that text matches the pattern. */
interface HeldItem {
  item: Line | Gap;
  at: number;
  tested?: string;
}

/** How many items a caller lets `grep` hold back before it calls `settle`. */
const MAX_HELD = 4000;

/**
 * Turns the chunks of both streams into the lines that the options select, in the order in which they end. With `grep`,
 * lines are matched in batches, so they reach the sink only during `settle`.
 */
export class LineAssembler {
  readonly #options: LineOptions;
  readonly #grep: GuardedPattern | undefined;
  readonly #finds: ((line: TextLine) => boolean) | undefined;
  readonly #start: LineStart;
  readonly #sink: Sink;
  #open: Record<Stream, OpenLine>;
  #cursor: number;
  #held: HeldItem[] = [];

  constructor(options: LineOptions, start: LineStart, sink: Sink) {
    this.#options = options;
    this.#grep = options.grep && new GuardedPattern(options.grep);
    this.#finds = options.find ? lineFinder(options.find) : undefined;
    this.#start = start;
    this.#sink = sink;
    this.#open = this.#freshLines(0);
    this.#cursor = start.cursor;
  }

  push(item: Chunk | Gap): void {
    if (item.type === "chunk") {
      if (this.#selects(item) && item.bytes.length > 0) this.#decode(item);
      return;
    }
    const at = startOf(item);
    if (at >= this.#start.cursor) this.flush(at, "gap");
    this.#open = this.#freshLines(3);
    if (item.cursor <= this.#start.cursor) return;
    this.#emit({ ...item, bytes: item.cursor - Math.max(at, this.#start.cursor) }, at);
    this.#cursor = item.cursor;
  }

  /** Enough lines are held back that `settle` should be called before more is pushed. */
  get isFull(): boolean {
    return this.#held.length >= MAX_HELD;
  }

  /** Matches the lines that are held back, and sends those that are selected. */
  async settle(): Promise<void> {
    if (!this.#grep) return;
    const held = this.#held.splice(0);
    const texts: string[] = [];
    for (const { tested } of held) if (tested !== undefined) texts.push(tested);
    const matches = await this.#grep.testAll(texts);
    let index = 0;
    for (const { item, at, tested } of held) {
      if (tested === undefined || matches[index++]) this.#sink(item, at);
    }
  }

  /** Whether plain whole lines in this chunk would come out exactly as they went in. */
  wouldPassThrough(chunk: Chunk): boolean {
    const { id, decoder, cutCharacterBytes } = this.#open[chunk.stream];
    if (
      this.#grep ||
      this.#finds ||
      (this.#options.maxLineCharacters ?? MAX_LINE_CHARACTERS) < MAX_LINE_CHARACTERS ||
      id !== undefined ||
      cutCharacterBytes > 0 ||
      !decoder.fresh ||
      !this.#selects(chunk)
    )
      return false;
    return startOf(chunk) >= this.#start.cursor && chunk.time >= (this.#options.since ?? 0);
  }

  /** Sends the lines that have no newline at `position`: as partial ones at a pause, otherwise for good. */
  flush(position: number, cause: "pause" | "gap" | "end"): void {
    const lines = Object.values(this.#open)
      .filter((open) => open.id !== undefined)
      .sort((a, b) => a.end - b.end);
    const atStart = position === this.#start.cursor;
    if (atStart && this.#start.resumed && cause === "end" && lines.at(-1)?.end === position) return;
    let skip = atStart ? this.#start.skip : 0;
    const partial = cause === "pause";
    for (const open of lines) {
      const line = (partial ? open.decoder.partial() : open.decoder.end()) ?? { text: "", clipped: false };
      if (open.sent === undefined && (line.text === "" || !this.#matches(open, line) || skip-- > 0)) continue;
      if (partial && line.text === open.sent) continue;
      if (cause === "end" && open.end === position) this.#cursor = position;
      open.sent = line.text;
      this.#send(open, line, partial, position);
    }
  }

  #decode({ stream, time, bytes: whole, cursor }: Chunk): void {
    const open = this.#open[stream];
    let skipped = 0;
    while (skipped < open.cutCharacterBytes && ((whole[skipped] ?? 0) & 0xc0) === 0x80) skipped++;
    open.cutCharacterBytes = skipped === whole.length ? open.cutCharacterBytes - skipped : 0;
    const bytes = skipped === 0 ? whole : whole.subarray(skipped);
    const base = cursor - bytes.length;
    open.time = time;
    open.end = cursor;
    let next = 0;
    open.decoder.decode(bytes, (line, end, readable) => {
      open.id ??= base + next;
      next = end;
      if (base + next > this.#start.cursor) {
        this.#cursor = base + next;
        const at = base + next - 1;
        if (open.sent !== undefined) this.#send(open, line, false, at);
        else if (readable && this.#isCandidate(open, line))
          this.#send(open, line, false, at, this.#grep && this.#visible(line));
      }
      open.id = open.sent = undefined;
    });
    if (next < bytes.length) open.id ??= base + next;
  }

  #selects(chunk: Chunk): boolean {
    return !this.#options.stream || chunk.stream === this.#options.stream;
  }

  /** Whether a line passes every test but `grep`, which is slow to ask. */
  #isCandidate(open: OpenLine, line: TextLine): boolean {
    return open.time >= (this.#options.since ?? 0) && (this.#finds?.(line) ?? true);
  }

  #visible({ text }: TextLine): string {
    return this.#options.colour ? stripStyles(text) : text;
  }

  #matches(open: OpenLine, line: TextLine): boolean {
    return this.#isCandidate(open, line) && (this.#grep?.test(this.#visible(line)) ?? true);
  }

  #send(open: OpenLine, { text, clipped, excerpt }: TextLine, partial: boolean, at: number, tested?: string): void {
    const { id = 0, stream, time } = open;
    const line: Line = { type: "line", id, stream, time, text, partial, clipped, cursor: this.#cursor };
    if (excerpt !== undefined) line.excerpt = excerpt;
    this.#emit(line, at, tested);
  }

  #emit(item: Line | Gap, at: number, tested?: string): void {
    if (this.#grep) this.#held.push({ item, at, tested });
    else this.#sink(item, at);
  }

  #freshLines(cutCharacterBytes: number): Record<Stream, OpenLine> {
    const fresh = (stream: Stream) => ({
      stream,
      decoder: new TerminalDecoder(this.#options),
      time: 0,
      end: 0,
      cutCharacterBytes,
    });
    return { stdout: fresh("stdout"), stderr: fresh("stderr") };
  }
}

/** Eight bytes of escapes can ask for a line of 4,000 spaces, so input is decoded in small pieces. */
export const PIECE_BYTES = 16 * 1024;

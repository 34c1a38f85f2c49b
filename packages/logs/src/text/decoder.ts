import { StringDecoder } from "node:string_decoder";
import { literalPattern } from "@lifesign/internal/literal-pattern";
import { NEWLINE } from "../disk/format.js";
import type { LineOptions } from "../types.js";
import { EscapeParser } from "./escapes.js";
import { CLIP_MARK, checkLineLimit, LineBuffer } from "./line-buffer.js";
import { endsOfRowMoves } from "./row-moves.js";
import { paint, Style, stripStyles } from "./style.js";

/** The text of one line, without its newline. */
export interface TextLine {
  text: string;
  /** It had more than `maxLineCharacters`, and `text` ends in a mark that says so. */
  clipped: boolean;
  /** With `find`: a match in the part that was clipped, with the text around it. */
  excerpt?: string;
}

/** Turns one stream's bytes into the lines that a terminal would show. Where the bytes are split makes no difference. */
export interface LineDecoder {
  /** Returns the lines that these bytes finish. */
  write(bytes: Uint8Array): TextLine[];
  /** The unfinished line as it stands, if it shows anything. */
  partial(): TextLine | undefined;
  /** Ends the stream, and returns its unterminated last line, if that shows anything. */
  end(): TextLine | undefined;
}

type DecoderOptions = Pick<LineOptions, "colour" | "find" | "maxLineCharacters">;

/** A decoder for one stream. It needs no log, and holds one line at most. `colour` keeps SGR sequences, and `find` gives excerpts. */
export function createLineDecoder(options: DecoderOptions = {}): LineDecoder {
  return new TerminalDecoder(options);
}

/** The test of the option `find`, for lines from a decoder that was given the same text. */
export function lineFinder(find: string): (line: TextLine) => boolean {
  const pattern = literalPattern(find);
  return ({ text, clipped, excerpt }) =>
    excerpt !== undefined || pattern.test(stripStyles(clipped ? text.slice(0, -CLIP_MARK.length) : text));
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: it finds them, tab excepted
const CONTROL = /([\x00-\x08\x0a-\x1f\x7f-\x9f])/;

/** Without one of these, a row that a program has moved to holds only blanks, a border or a spinner. */
const READABLE = /[!-~\p{L}\p{N}]/u;
/** No sequence that moves the cursor is longer. */
const MAX_MOVE_BYTES = 72;

/** Gets a line and the offset after its end. A line that is not `readable` is left out of the text. */
type LineSink = (line: TextLine, end: number, readable: boolean) => void;

export class TerminalDecoder implements LineDecoder {
  readonly #colour: boolean;
  readonly #utf8 = new StringDecoder("utf8");
  readonly #line: LineBuffer;
  readonly #style = new Style();
  readonly #escapes = new EscapeParser(
    (final, parameters) => this.#runCsi(final, parameters),
    (final) => this.#runEscape(final),
  );
  /** The row of the screen that the open line is in, if the program has named it. */
  #row: number | undefined;
  /** The open line began with a move of the cursor, and not with a newline. */
  #movedTo = false;
  /** The line that the last sequence has ended. */
  #left: TextLine | undefined;

  constructor({ colour = false, find, maxLineCharacters }: DecoderOptions) {
    this.#colour = colour;
    this.#line = new LineBuffer(checkLineLimit(maxLineCharacters), find);
  }

  /** Whether earlier output has no effect on the next line. */
  get fresh(): boolean {
    return this.#style.parameters === "" && !this.#movedTo;
  }

  write(bytes: Uint8Array): TextLine[] {
    const lines: TextLine[] = [];
    this.decode(bytes, (line, _end, readable) => readable && lines.push(line));
    return lines;
  }

  /** Decodes in parts, cut after each sequence that may end a line, so that the offset of every line's end is known. */
  decode(bytes: Uint8Array, sink: LineSink): void {
    let from = 0;
    // A sequence that began in earlier bytes may end at any of the first ones.
    for (; this.#escapes.active && from < Math.min(bytes.length, MAX_MOVE_BYTES); from++)
      this.#decodePart(bytes, from, from + 1, sink);
    for (const to of [...endsOfRowMoves(bytes), bytes.length]) {
      if (to > from) this.#decodePart(bytes, from, to, sink);
      from = Math.max(from, to);
    }
  }

  partial(): TextLine | undefined {
    const line = this.#render();
    return line.text === "" ? undefined : line;
  }

  end(): TextLine | undefined {
    const line = this.#finish(this.#utf8.end());
    this.#style.apply("0");
    return line.text === "" ? undefined : line;
  }

  #render(): TextLine {
    const { clipped, excerpt } = this.#line;
    const text = this.#line.render();
    return excerpt === undefined ? { text, clipped } : { text, clipped, excerpt };
  }

  #decodePart(bytes: Uint8Array, from: number, to: number, sink: LineSink): void {
    const pieces = this.#utf8.write(bytes.subarray(from, to)).split("\n");
    const rest = pieces.pop();
    let end = from;
    // A newline ends a line whatever state the decoder is in, so the bytes and the text can be walked in step.
    for (const piece of pieces) {
      const line = this.#finish(piece);
      end = bytes.indexOf(NEWLINE, end) + 1;
      sink(line, end, !this.#movedTo || READABLE.test(stripStyles(line.text)));
      this.#movedTo = false;
      this.#row = undefined;
    }
    if (rest) this.#feed(rest);
    if (this.#left) sink(this.#left, to, READABLE.test(stripStyles(this.#left.text)));
    this.#left = undefined;
  }

  /** Ends the open line, unless the move is known to stay in its row. Without `row`, the new row is not known. */
  #moveTo(row: number | undefined, column: number): void {
    if (row === undefined || row !== this.#row) {
      this.#line.trimEnd();
      this.#left = this.#render();
      this.#line.clear();
      this.#movedTo = true;
    }
    this.#row = row;
    this.#line.moveTo(column);
  }

  #runEscape(final: string): void {
    // ESC 8 goes back to a saved place, which is in another row if the program has named a row since.
    if (final === "E" || (final === "8" && this.#row !== undefined)) this.#moveTo(undefined, 0);
    else if (final === "D" || final === "M") this.#moveTo(undefined, this.#line.column);
  }

  #finish(piece: string): TextLine {
    // Most lines arrive whole and overwrite nothing, and need no row of cells.
    if (this.#line.untouched && !this.#escapes.active && piece.length <= this.#line.limit) {
      const bare = piece.endsWith("\r") ? piece.slice(0, -1) : piece;
      if (!CONTROL.test(bare)) return { text: paint(bare, this.#style.parameters), clipped: false };
      const text = stripStyles(bare);
      if (!CONTROL.test(text)) return { text: this.#colour ? this.#style.paintLine(bare) : text, clipped: false };
    }
    this.#feed(piece);
    const line = this.#render();
    this.#line.clear();
    this.#escapes.cancel();
    return line;
  }

  #feed(piece: string): void {
    // The pattern captures, so text and single control characters alternate.
    for (const [index, part] of piece.split(CONTROL).entries()) {
      if (index % 2 === 1) {
        this.#runControl(part);
        continue;
      }
      const text = this.#escapes.consume(part);
      if (text !== "") this.#line.write(text, this.#style.parameters);
    }
  }

  /** Any control character ends an open escape sequence, so a missing terminator hides one line at most. */
  #runControl(character: string): void {
    this.#escapes.cancel();
    if (character === "\x1b") this.#escapes.begin();
    else if (character === "\r") this.#line.moveTo(0);
    else if (character === "\b") this.#line.moveTo(this.#line.column - 1);
  }

  #runCsi(final: string, parameters: string): void {
    const line = this.#line;
    const count = Number.parseInt(parameters, 10) || 0;
    if (final === "m" && this.#colour) this.#style.apply(parameters);
    else if (final === "H" || final === "f")
      this.#moveTo(count || 1, (Number.parseInt(parameters.split(";")[1] ?? "", 10) || 1) - 1);
    else if (final === "d") this.#moveTo(count || 1, line.column);
    else if (final === "A" || final === "B") this.#moveTo(undefined, line.column);
    else if (final === "E" || final === "F") this.#moveTo(undefined, 0);
    else if (final === "G" || final === "`") line.moveTo(count - 1);
    else if (final === "C") line.moveTo(line.column + (count || 1));
    else if (final === "D") line.moveTo(line.column - (count || 1));
    else if ((final === "K" || final === "J") && count === 0) line.eraseFrom(line.column);
    else if (final === "K" && count === 1) line.eraseThroughCursor();
    else if (final === "K" && count === 2) line.eraseFrom(0);
  }
}

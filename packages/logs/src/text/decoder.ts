import { StringDecoder } from "node:string_decoder";
import { EscapeParser } from "./escapes.js";
import { LineBuffer, MAX_LINE_CHARACTERS } from "./line-buffer.js";
import { paint, Style, stripStyles } from "./style.js";

/** The text of one line, without its newline. */
export interface TextLine {
  text: string;
  /** It had more than 4,000 characters, and `text` ends in a mark that says so. */
  clipped: boolean;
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

/** A decoder for one stream. It needs no log, and holds one line at most. `colour` keeps SGR sequences. */
export function createLineDecoder({ colour = false }: { colour?: boolean } = {}): LineDecoder {
  return new TerminalDecoder(colour);
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: it finds them, tab excepted
const CONTROL = /([\x00-\x08\x0a-\x1f\x7f-\x9f])/;

export class TerminalDecoder implements LineDecoder {
  readonly #colour: boolean;
  readonly #utf8 = new StringDecoder("utf8");
  readonly #line = new LineBuffer();
  readonly #style = new Style();
  readonly #escapes = new EscapeParser((final, parameters) => this.#runCsi(final, parameters));

  constructor(colour: boolean) {
    this.#colour = colour;
  }

  get styled(): boolean {
    return this.#style.parameters !== "";
  }

  write(bytes: Uint8Array): TextLine[] {
    const pieces = this.#utf8.write(bytes).split("\n");
    const rest = pieces.pop();
    const lines = pieces.map((piece) => this.#finish(piece));
    if (rest) this.#feed(rest);
    return lines;
  }

  partial(): TextLine | undefined {
    const text = this.#line.render();
    return text === "" ? undefined : { text, clipped: this.#line.clipped };
  }

  end(): TextLine | undefined {
    const line = this.#finish(this.#utf8.end());
    this.#style.apply("0");
    return line.text === "" ? undefined : line;
  }

  #finish(piece: string): TextLine {
    // Most lines arrive whole and overwrite nothing, and need no row of cells.
    if (this.#line.untouched && !this.#escapes.active && piece.length <= MAX_LINE_CHARACTERS) {
      const bare = piece.endsWith("\r") ? piece.slice(0, -1) : piece;
      if (!CONTROL.test(bare)) return { text: paint(bare, this.#style.parameters), clipped: false };
      const text = stripStyles(bare);
      if (!CONTROL.test(text)) return { text: this.#colour ? this.#style.paintLine(bare) : text, clipped: false };
    }
    this.#feed(piece);
    const line = { text: this.#line.render(), clipped: this.#line.clipped };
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

  /** Each one ends an open sequence, so that a missing terminator hides no more than the rest of its line. */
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
    else if (final === "G" || final === "`") line.moveTo(count - 1);
    else if (final === "C") line.moveTo(line.column + (count || 1));
    else if (final === "D") line.moveTo(line.column - (count || 1));
    else if ((final === "K" || final === "J") && count === 0) line.eraseFrom(line.column);
    else if (final === "K" && count === 1) line.eraseThroughCursor();
    else if (final === "K" && count === 2) line.eraseFrom(0);
  }
}

import { badOption } from "../errors.js";
import { ClippedSearch } from "./clipped-search.js";
import { paint } from "./style.js";

/** The limit on a line, unless the option `maxLineCharacters` sets another. */
export const MAX_LINE_CHARACTERS = 4000;
const HIGHEST_LIMIT = 16_000_000;
export const CLIP_MARK = "… [clipped]";
/** Whatever the limit, a move of the cursor adds no blanks past this column, or a few bytes could ask for millions. */
const FARTHEST_MOVE = 2 * MAX_LINE_CHARACTERS;

export function checkLineLimit(limit = MAX_LINE_CHARACTERS): number {
  if (Number.isInteger(limit) && limit >= 1 && limit <= HIGHEST_LIMIT) return limit;
  throw badOption("maxLineCharacters", limit, `a whole number from 1 to ${HIGHEST_LIMIT.toLocaleString("en")}`);
}

/** One row of a terminal: a code point to a column. */
export class LineBuffer {
  readonly limit: number;
  /** Columns are counted some way past the clip, so that a backspace there does not reach the visible part. */
  readonly #lastColumn: number;
  column = 0;
  clipped = false;
  #characters: string[] = [];
  #styles: string[] = [];
  readonly #search: ClippedSearch | undefined;

  /** `find` is a text to look for beyond the clip. */
  constructor(limit: number, find?: string) {
    this.limit = limit;
    this.#lastColumn = limit + MAX_LINE_CHARACTERS;
    this.#search = find ? new ClippedSearch(find) : undefined;
  }

  get excerpt(): string | undefined {
    return this.clipped ? this.#search?.excerpt : undefined;
  }

  get untouched(): boolean {
    return this.column === 0 && this.#characters.length === 0 && !this.clipped;
  }

  write(text: string, style: string): void {
    while (this.#characters.length < Math.min(this.column, this.limit)) {
      this.#characters.push(" ");
      this.#styles.push("");
    }
    const wasClipped = this.clipped;
    let kept = 0;
    for (const character of text) {
      if (this.column < this.limit) {
        this.#characters[this.column] = character;
        this.#styles[this.column] = style;
        kept += character.length;
      } else {
        this.clipped = true;
        if (this.column === this.#lastColumn) break;
      }
      this.column++;
    }
    if (kept === text.length) return;
    if (!wasClipped) this.#search?.begin(this.#characters.join(""));
    this.#search?.write(text.slice(kept));
  }

  moveTo(column: number): void {
    const farthest = Math.max(FARTHEST_MOVE, this.column, this.#characters.length);
    this.column = Math.min(Math.max(column, 0), farthest, this.#lastColumn);
  }

  eraseFrom(column: number): void {
    if (column <= this.limit) this.clipped = false;
    if (column < this.#characters.length) this.#characters.length = this.#styles.length = column;
  }

  eraseThroughCursor(): void {
    if (this.column + 1 >= this.#characters.length && !this.clipped) this.eraseFrom(0);
    this.#characters.fill(" ", 0, this.column + 1);
    this.#styles.fill("", 0, this.column + 1);
  }

  trimEnd(): void {
    if (!this.clipped) this.eraseFrom(this.#characters.findLastIndex((character) => character !== " ") + 1);
  }

  clear(): void {
    this.column = 0;
    this.clipped = false;
    this.#characters = [];
    this.#styles = [];
  }

  render(): string {
    let text = "";
    for (let from = 0, to = 0; from < this.#characters.length; from = to) {
      const style = this.#styles[from];
      while (this.#styles[to] === style) to++;
      text += paint(this.#characters.slice(from, to).join(""), style ?? "");
    }
    return this.clipped ? text + CLIP_MARK : text;
  }
}

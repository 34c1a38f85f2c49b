import { literalPattern } from "@lifesign/internal/literal-pattern";

/** How much of a clipped line is kept on each side of a match. */
const CONTEXT_CHARACTERS = 80;

/** Looks for a text in the part of a line that is clipped. It holds little, however long the line is. */
export class ClippedSearch {
  readonly #pattern: RegExp;
  readonly #length: number;
  /** The latest characters or, after a match, those around it. */
  #window = "";
  /** How long the window may grow after a match. Unset until there is one. */
  #excerptLength: number | undefined;

  constructor(text: string) {
    this.#pattern = literalPattern(text);
    this.#length = text.length;
  }

  /** The first match, with the text around it. */
  get excerpt(): string | undefined {
    return this.#excerptLength === undefined ? undefined : this.#window;
  }

  /** Starts on a new line. A match may begin in the part that is `shown`. */
  begin(shown: string): void {
    this.#window = shown.slice(-this.#length - CONTEXT_CHARACTERS);
    this.#excerptLength = undefined;
    // A match that lies wholly in what is shown needs no excerpt.
    if (this.#pattern.test(this.#window)) this.#window = "";
  }

  write(text: string): void {
    let all = this.#window + text;
    const at = this.#excerptLength === undefined ? all.search(this.#pattern) : -1;
    if (at >= 0) {
      all = all.slice(Math.max(0, at - CONTEXT_CHARACTERS));
      this.#excerptLength = Math.min(at, CONTEXT_CHARACTERS) + this.#length + CONTEXT_CHARACTERS;
    }
    this.#window =
      this.#excerptLength === undefined
        ? all.slice(-this.#length - CONTEXT_CHARACTERS)
        : all.slice(0, this.#excerptLength);
  }
}

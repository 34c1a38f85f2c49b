const MAX_PARAMETER_CHARACTERS = 64;
/** Past this length a sequence is taken to be unterminated, and what follows is text again. */
const MAX_SEQUENCE_CHARACTERS = 4096;

/** Recognises one escape sequence (ECMA-48) at a time, across any split. Control characters are the caller's. */
export class EscapeParser {
  #state: "text" | "escape" | "intermediate" | "csi" | "string" = "text";
  #parameters = "";
  #length = 0;
  readonly #onCsi: (final: string, parameters: string) => void;
  readonly #onEscape: (final: string) => void;

  /** `onEscape` gets the sequences that are ESC and one character. */
  constructor(onCsi: (final: string, parameters: string) => void, onEscape: (final: string) => void) {
    this.#onCsi = onCsi;
    this.#onEscape = onEscape;
  }

  get active(): boolean {
    return this.#state !== "text";
  }

  begin(): void {
    this.#state = "escape";
    this.#parameters = "";
    this.#length = 0;
  }

  cancel(): void {
    this.#state = "text";
  }

  /** Takes the part of `text` that belongs to the open sequence, and returns the rest. */
  consume(text: string): string {
    if (!this.active) return text;
    let taken = 0;
    for (const character of text) {
      if (!this.active) break;
      if (++this.#length > MAX_SEQUENCE_CHARACTERS || (character > "~" && this.#state !== "string")) {
        this.cancel();
        break;
      }
      this.#step(character);
      taken += character.length;
    }
    return text.slice(taken);
  }

  #step(character: string): void {
    if (this.#state === "string") return;
    if (this.#state === "csi") {
      const overlong = this.#parameters.length > MAX_PARAMETER_CHARACTERS;
      if (character >= "@") {
        this.cancel();
        if (!overlong && /^[0-9;:]*$/.test(this.#parameters)) this.#onCsi(character, this.#parameters);
      } else if (!overlong) this.#parameters += character;
    } else if (character < "0") this.#state = "intermediate";
    else if (this.#state === "intermediate") this.cancel();
    else if (character === "[") this.#state = "csi";
    // OSC, DCS, SOS, PM and APC run to a terminator, which begins with a control character.
    else if ("]PX^_".includes(character)) this.#state = "string";
    else {
      this.cancel();
      this.#onEscape(character);
    }
  }
}

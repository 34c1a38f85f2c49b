// biome-ignore lint/suspicious/noControlCharactersInRegex: it matches an escape sequence
const SGR = /\x1b\[[0-9;:]{0,64}m/g;

export function stripStyles(text: string): string {
  return text.replace(SGR, "");
}

/** The SGR attributes in force. Each has one slot, so the state stays small however many sequences arrive. */
export class Style {
  /** The parameters of one sequence that sets them all; empty for the default style. */
  parameters = "";
  readonly #slots = new Map<number, string>();

  apply(parameters: string): void {
    const list = parameters.split(";");
    for (let item = list.shift(); item !== undefined; item = list.shift()) {
      const code = Number.parseInt(item, 10) || 0;
      if (code === 0) this.#slots.clear();
      else if (code === 38 || code === 48 || code === 58) this.#setColour(code, item, list);
      else if (item === "4:0") this.#slots.delete(4);
      else this.#setSimple(code, /^4:[1-5]$/.test(item) ? item : String(code));
    }
    this.parameters = [...this.#slots.values()].join(";");
  }

  #setColour(slot: number, item: string, rest: string[]): void {
    const colour = item.includes(":") ? item : [item, ...rest.splice(0, rest[0] === "2" ? 4 : 2)].join(";");
    if (/^\d\d[;:](5[;:]\d{1,3}|2(:\d?(?=(:\d+){3}))?([;:]\d{1,3}){3})$/.test(colour)) this.#slots.set(slot, colour);
  }

  /** A slot has the number of the code that sets it, or for a colour that of its long form. */
  #setSimple(code: number, value: string): void {
    if (code <= 9 || code === 53) this.#slots.set(code, value);
    else if ((code >= 30 && code <= 37) || (code >= 90 && code <= 97)) this.#slots.set(38, value);
    else if ((code >= 40 && code <= 47) || (code >= 100 && code <= 107)) this.#slots.set(48, value);
    else if (code === 21) this.#slots.set(4, value);
    else if (code === 22) for (const slot of [1, 2]) this.#slots.delete(slot);
    else if (code === 25) for (const slot of [5, 6]) this.#slots.delete(slot);
    else if (code >= 23 && code <= 29 && code !== 26) this.#slots.delete(code - 20);
    else if (code === 39 || code === 49 || code === 59) this.#slots.delete(code - 1);
    else if (code === 55) this.#slots.delete(53);
  }
}

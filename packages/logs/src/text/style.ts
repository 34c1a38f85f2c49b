// biome-ignore lint/suspicious/noControlCharactersInRegex: it matches an escape sequence
const SGR = /\x1b\[([0-9;:]{0,64})m/g;
const MAX_CACHED_CHANGES = 256;

export function stripStyles(text: string): string {
  return text.replace(SGR, "");
}

export function paint(text: string, parameters: string): string {
  return parameters === "" || text === "" ? text : `\x1b[${parameters}m${text}\x1b[0m`;
}

/** The SGR attributes in force on one stream. */
export class Style {
  /** The parameters of one sequence that sets them all; empty for the default style. */
  parameters = "";
  /** Caches the result of each change of style, since a program repeats the same few on every line. */
  readonly #cache = new Map<string, string>();

  apply(parameters: string): void {
    const combined = `${this.parameters};${parameters}`;
    let result = this.#cache.get(combined);
    if (result === undefined) {
      if (this.#cache.size >= MAX_CACHED_CHANGES) this.#cache.clear();
      result = new Attributes().reduce(combined);
      this.#cache.set(combined, result);
    }
    this.parameters = result;
  }

  /** Applies the SGR sequences of a line that has no other escape, and returns it as it would be rendered. */
  paintLine(line: string): string {
    let painted = "";
    let run = "";
    let runStyle = this.parameters;
    for (const [index, part] of line.split(SGR).entries()) {
      if (index % 2 === 1) this.apply(part);
      else if (this.parameters === runStyle) run += part;
      else if (part !== "") {
        painted += paint(run, runStyle);
        run = part;
        runStyle = this.parameters;
      }
    }
    return painted + paint(run, runStyle);
  }
}

/** Each attribute has one slot, so the result stays small however many sequences went into it. */
class Attributes {
  readonly #slots = new Map<number, string>();

  reduce(parameters: string): string {
    const list = parameters.split(";");
    for (let item = list.shift(); item !== undefined; item = list.shift()) {
      const code = Number.parseInt(item, 10) || 0;
      if (code === 0) this.#slots.clear();
      else if (code === 38 || code === 48 || code === 58) this.#setColour(code, item, list);
      else if (item === "4:0") this.#slots.delete(4);
      else this.#setSimple(code, /^4:[1-5]$/.test(item) ? item : String(code));
    }
    return [...this.#slots.values()].join(";");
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

/** What a program has asked of its terminal's keyboard. */
export interface KeyboardModes {
  /** DECCKM: the arrows, Home and End send `ESC O` in place of `ESC [`. */
  readonly applicationCursorKeys: boolean;
  readonly bracketedPaste: boolean;
  /** The flags of the kitty keyboard protocol, or 0. */
  readonly kittyFlags: number;
  /** The level of xterm's modifyOtherKeys, or 0. */
  readonly modifyOtherKeys: number;
}

const ESC = 0x1b;

// DEC private modes, by their numbers.
const CURSOR_KEYS = 1;
const ORIGIN = 6;
const AUTOWRAP = 7;
const CURSOR_VISIBLE = 25;
const KEYPAD = 66;
const BRACKETED_PASTE = 2004;
const SYNCHRONIZED_OUTPUT = 2026;
/** A pseudoconsole on Windows asks for this, and keys then come as whole key events. */
const WIN32_INPUT = 9001;
const ALTERNATE_SCREEN = [47, 1047, 1049];
/** A terminal has one of these at a time, and resetting any of them turns the mouse off. */
const MOUSE_TRACKING = [9, 1000, 1002, 1003];
const MOUSE_ENCODING = [1005, 1006, 1015, 1016];
/** Changes of focus, of colour scheme and of size. */
const REPORTS = [1004, 2031, 2048];
const INPUT = [CURSOR_KEYS, KEYPAD, BRACKETED_PASTE, WIN32_INPUT, ...MOUSE_TRACKING, ...MOUSE_ENCODING, ...REPORTS];
/** With reverse video and reverse wrap. */
const DISPLAY = [5, 45, ORIGIN, AUTOWRAP, CURSOR_VISIBLE, SYNCHRONIZED_OUTPUT];
const ON_BY_DEFAULT = [AUTOWRAP, CURSOR_VISIBLE];

const MAX_KITTY_DEPTH = 16;

const SETS_A_MODE =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: it finds escape sequences
  /\x1b(?:\[([?<=>])([\d;]{0,64})([hlmnu])|\[([\d;]{0,16})(r|h|l|n| q)|\](4|10|11|12);(?!\?|\d+;\?)(?=.{5})|([=>c]))/gs;
// biome-ignore lint/suspicious/noControlCharactersInRegex: it finds the start of an escape sequence
const UNFINISHED = /^\x1b(?:\[[?<=>]?[\d;]{0,64} ?|\].{0,8})?$/s;

/** Follows the lasting modes that output sets in a terminal, so as to set them in another or to undo them. */
export class Modes implements KeyboardModes {
  /** The mode by which the alternate screen was entered, while it is shown. */
  alternate: number | undefined;
  modifyOtherKeys = 0;
  /** When the cursor's position was last asked for, by `performance.now()`. */
  positionAskedAt = Number.NEGATIVE_INFINITY;
  /** The DEC private modes that are not at their default. */
  readonly #changed = new Set<number>();
  /** Each screen has its own stack of kitty flags. The first entry is what holds without a push. */
  #kitty = { primary: [0], alternate: [0] };
  #region = "";
  #cursorShape = 0;
  #insert = false;
  /** The OSC numbers of the colours that were redefined. */
  readonly #colours = new Set<number>();
  #unfinished = "";

  get applicationCursorKeys(): boolean {
    return this.#changed.has(CURSOR_KEYS);
  }

  get bracketedPaste(): boolean {
    return this.#changed.has(BRACKETED_PASTE);
  }

  get cursorVisible(): boolean {
    return !this.#changed.has(CURSOR_VISIBLE);
  }

  get kittyFlags(): number {
    return this.#kittyStack.at(-1) ?? 0;
  }

  /** How many rows lie above the one that cursor addresses count from. */
  get originRow(): number {
    return this.#changed.has(ORIGIN) ? (Number.parseInt(this.#region, 10) || 1) - 1 : 0;
  }

  get #kittyStack(): number[] {
    return this.alternate ? this.#kitty.alternate : this.#kitty.primary;
  }

  /** Takes the next piece of output, which may be cut anywhere. Tells whether it held a sequence that sets a mode. */
  read(output: Uint8Array | string): boolean {
    if (typeof output !== "string" && this.#unfinished === "" && !output.includes(ESC)) return false;
    const piece =
      typeof output === "string"
        ? output
        : Buffer.from(output.buffer, output.byteOffset, output.length).toString("latin1");
    const text = this.#unfinished + piece;
    let end = 0;
    for (const match of text.matchAll(SETS_A_MODE)) {
      const [whole, prefix, privateParameters = "", privateFinal, parameters = "", final, colour, single] = match;
      if (prefix) this.#runPrivate(prefix + privateFinal, privateParameters.split(";").map(Number));
      else if (final) this.#runStandard(final, parameters);
      else if (colour) this.#colours.add(Number(colour));
      else if (single === "c") this.#resetAll();
      else this.#setDecMode(KEYPAD, single === "=");
      end = match.index + whole.length;
    }
    const last = text.lastIndexOf("\x1b");
    this.#unfinished = last >= end && UNFINISHED.test(text.slice(last)) ? text.slice(last) : "";
    return end > 0;
  }

  /** A terminal drops its scroll region when its size changes. */
  resized(): void {
    this.#region = "";
  }

  /** Sequences that take a terminal from its primary screen to the one that is shown. */
  enterScreen(): string {
    return this.alternate ? `${setKitty(this.#kitty.primary)}\x1b[?${this.alternate}h` : "";
  }

  /** Sequences that make a terminal's keyboard and mouse send what the program expects. */
  setInput(): string {
    const otherKeys = this.modifyOtherKeys ? `\x1b[>4;${this.modifyOtherKeys}m` : "";
    return this.#switch(INPUT, "away") + otherKeys + setKitty(this.#kittyStack);
  }

  /** Sequences that make a terminal draw as the program expects. They move the cursor. */
  setDisplay(): string {
    return [
      this.#region && `\x1b[${this.#region}r`,
      this.#switch(DISPLAY, "away"),
      this.#cursorShape ? `\x1b[${this.#cursorShape} q` : "",
      this.#insert ? "\x1b[4h" : "",
    ].join("");
  }

  /** Sequences that undo every mode, and leave the cursor where it is on the primary screen. */
  undo(): string {
    return [
      // Resetting the scroll region moves the cursor.
      this.#region ? "\x1b7\x1b[r\x1b8" : "",
      this.alternate ? `${undoKitty(this.#kitty.alternate)}\x1b[?${this.alternate}l` : "",
      undoKitty(this.#kitty.primary),
      this.modifyOtherKeys ? "\x1b[>4m" : "",
      this.#switch([...INPUT, ...DISPLAY], "back"),
      this.#cursorShape ? "\x1b[0 q" : "",
      this.#insert ? "\x1b[4l" : "",
      ...[...this.#colours].map((colour) => `\x1b]${100 + colour}\x07`),
    ].join("");
  }

  /** Switches those of these DEC modes that have changed away from their default, or back to it. */
  #switch(modes: number[], direction: "away" | "back"): string {
    const sequences = [...this.#changed]
      .filter((mode) => modes.includes(mode))
      .map((mode) => {
        const on = ON_BY_DEFAULT.includes(mode) === (direction === "back");
        if (mode === KEYPAD) return on ? "\x1b=" : "\x1b>";
        return `\x1b[?${mode}${on ? "h" : "l"}`;
      });
    return sequences.join("");
  }

  #runPrivate(command: string, parameters: number[]): void {
    const [first = 0, second = 0] = parameters;
    const stack = this.#kittyStack;
    if (command === "?h" || command === "?l") for (const mode of parameters) this.#setDecMode(mode, command === "?h");
    else if (command === ">m" && (first === 4 || first === 0)) this.modifyOtherKeys = second;
    else if (command === ">n" && first === 4) this.modifyOtherKeys = 0;
    else if (command === ">u" && stack.push(first) > MAX_KITTY_DEPTH) stack.splice(1, 1);
    else if (command === "<u") {
      stack.length = Math.max(0, stack.length - (first || 1));
      if (stack.length === 0) stack.push(0);
    } else if (command === "=u") {
      const flags = stack.pop() ?? 0;
      stack.push(second === 2 ? flags | first : second === 3 ? flags & ~first : first);
    }
  }

  #runStandard(final: string, parameters: string): void {
    if (final === "r") this.#region = parameters;
    else if (final === " q") this.#cursorShape = Number.parseInt(parameters, 10) || 0;
    else if (final === "n" && parameters === "6") this.positionAskedAt = performance.now();
    else if (final !== "n" && parameters === "4") this.#insert = final === "h";
  }

  #setDecMode(mode: number, on: boolean): void {
    if (ALTERNATE_SCREEN.includes(mode)) this.alternate = on ? mode : undefined;
    if (!INPUT.includes(mode) && !DISPLAY.includes(mode)) return;
    for (const replaced of MOUSE_TRACKING.includes(mode) ? MOUSE_TRACKING : [mode]) this.#changed.delete(replaced);
    if (on !== ON_BY_DEFAULT.includes(mode)) this.#changed.add(mode);
  }

  #resetAll(): void {
    this.alternate = undefined;
    this.modifyOtherKeys = 0;
    this.#changed.clear();
    this.#kitty = { primary: [0], alternate: [0] };
    this.#region = "";
    this.#cursorShape = 0;
    this.#insert = false;
  }
}

function setKitty([base = 0, ...pushed]: number[]): string {
  return (base ? `\x1b[=${base}u` : "") + pushed.map((flags) => `\x1b[>${flags}u`).join("");
}

function undoKitty([base = 0, ...pushed]: number[]): string {
  return (pushed.length > 0 ? `\x1b[<${pushed.length}u` : "") + (base ? "\x1b[=0u" : "");
}

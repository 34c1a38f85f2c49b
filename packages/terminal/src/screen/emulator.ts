import type { TerminalSize } from "@lifesign/supervisor";
import type { IBuffer, IBufferCell, Terminal } from "@xterm/headless";
import { Modes } from "../modes.js";
import { sameSize } from "../size.js";
import { unfinishedEnd } from "./unfinished.js";

/** Fills the cells whose content is not known. It is a noncharacter, which no program prints. */
export const UNKNOWN = "\ufdd0";
/** Cancels an escape sequence that is under way. */
export const CANCEL = "\x18";

/** Node gives these CommonJS packages' exports under `default`, and bundlers give them directly. */
const exportsOf = <Exports>(loaded: Exports & { default?: Exports }): Exports => loaded.default ?? loaded;

/** A terminal in memory. Its answers to queries go nowhere. */
export class Emulator {
  readonly modes = new Modes();
  title = "";
  readonly #terminal: Terminal;
  /** The start of an escape sequence or a character, if the output so far ends inside one. */
  #unfinished: Uint8Array = new Uint8Array();

  private constructor(terminal: Terminal) {
    this.#terminal = terminal;
    terminal.onTitleChange((title) => {
      this.title = title;
    });
  }

  /** The emulator takes a while to load, so it is loaded here, on first use. */
  static async open({ columns, rows }: TerminalSize, scrollback: number): Promise<Emulator> {
    const xterm = exportsOf(await import("@xterm/headless"));
    const unicode = exportsOf(await import("@xterm/addon-unicode11"));
    const options = { cols: columns, rows, scrollback, allowProposedApi: true, logLevel: "off" } as const;
    const terminal = new xterm.Terminal(options);
    // The built-in widths are those of Unicode 6, in which emoji take one column.
    terminal.loadAddon(new unicode.Unicode11Addon());
    terminal.unicode.activeVersion = "11";
    return new Emulator(terminal);
  }

  get size(): TerminalSize {
    return { columns: this.#terminal.cols, rows: this.#terminal.rows };
  }

  get shown(): IBuffer {
    return this.#terminal.buffer.active;
  }

  get primary(): IBuffer {
    return this.#terminal.buffer.normal;
  }

  get unfinished(): Uint8Array {
    return this.#unfinished;
  }

  /** Without `setsModes`, the output changes the screen but not `modes`. */
  write(output: Uint8Array | string, { setsModes = true } = {}): Promise<void> {
    if (output.length === 0) return Promise.resolve();
    const bytes = typeof output === "string" ? Buffer.from(output) : output;
    if (setsModes) this.modes.read(bytes);
    this.#unfinished = unfinishedEnd(Buffer.concat([this.#unfinished, bytes]));
    return new Promise((resolve) => this.#terminal.write(bytes, resolve));
  }

  resize(size: TerminalSize): void {
    if (sameSize(size, this.size)) return;
    this.#terminal.resize(size.columns, size.rows);
    this.modes.resized();
  }

  /** Marks every cell of the screen that is shown as unknown, and leaves the cursor in the last row. */
  forget(): Promise<void> {
    const { columns, rows } = this.size;
    const fills = Array.from({ length: rows }, (_, row) => `\x1b[${row + 1}H${UNKNOWN.repeat(columns)}`);
    return this.write(`${CANCEL}\x1b[m${fills.join("")}\r`);
  }

  /** The rows that are shown, with `UNKNOWN` in the cells that nothing has drawn or erased since `forget`. */
  rows(): string[] {
    const { shown, size } = this;
    const rowAt = (row: number) => shown.getLine(shown.baseY + row)?.translateToString(true, 0, size.columns) ?? "";
    return Array.from({ length: size.rows }, (_, row) => rowAt(row));
  }

  countUnknown(): number {
    return this.rows().join("").split(UNKNOWN).length - 1;
  }

  countUntouchedRows(): number {
    return this.rows().filter((row) => row === UNKNOWN.repeat(this.size.columns)).length;
  }

  /**
   * Finds what the emulator does not expose, by drawing: the style that text would get now, and the cursor that the
   * program has saved. This spoils the screen, so it comes last.
   */
  async probe(): Promise<{ pen: IBufferCell | undefined; saved: { column: number; row: number } }> {
    await this.write(`${CANCEL}\r#`);
    const pen = this.shown.getLine(this.shown.baseY + this.shown.cursorY)?.getCell(0);
    await this.write("\x1b8");
    return { pen, saved: { column: this.shown.cursorX, row: this.shown.cursorY } };
  }

  close(): void {
    this.#terminal.dispose();
  }
}

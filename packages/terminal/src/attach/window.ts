import type { TerminalSize } from "@lifesign/supervisor";
import type { Emulator } from "../screen/emulator.js";
import { paintCursor, paintRows } from "../screen/paint.js";
import type { UserTerminal } from "./user-terminal.js";

/** Shows a job's screen in a terminal of another size, where the job's own bytes would wrap and scroll wrongly. */
export class Window {
  readonly emulator: Emulator;
  readonly #terminal: UserTerminal;
  readonly #size: TerminalSize;
  readonly #readOnly: boolean;
  #rows: string[] = [];
  #inputModes: string | undefined;

  constructor(emulator: Emulator, terminal: UserTerminal, size: TerminalSize, readOnly: boolean) {
    this.emulator = emulator;
    this.#terminal = terminal;
    this.#size = size;
    this.#readOnly = readOnly;
  }

  /** Draws the rows that have changed. */
  draw(): void {
    const inputModes = this.#readOnly ? "" : this.emulator.modes.setInput();
    if (inputModes !== this.#inputModes) {
      this.#terminal.clear();
      this.#terminal.write(inputModes);
      this.#inputModes = inputModes;
      this.#rows = [];
    }
    const rows = paintRows(this.emulator, this.#size);
    const changed = rows.filter((row, index) => row !== this.#rows[index]);
    this.#rows = rows;
    this.#terminal.write(`\x1b[?25l${changed.join("")}${paintCursor(this.emulator, this.#size)}`);
  }
}

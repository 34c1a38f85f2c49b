import { stdout } from "../stdio.js";

/** The second screen, no cursor, no wrapping at the edge, and marks around pasted text. */
const ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h";
const LEAVE = "\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l";

/**
 * Puts whole frames on the terminal, by writing the lines that have changed. Ink's own output would erase the screen
 * and its scrollback for each frame of full height, and show nothing where CI is set.
 */
export class Display {
  #lines: readonly string[] = [];
  #isOpen = false;

  get size(): { columns: number; rows: number } {
    return { columns: stdout().columns || 80, rows: stdout().rows || 24 };
  }

  open(): void {
    this.#isOpen = true;
    process.on("exit", this.close);
    process.stdin.setRawMode(true);
    stdout().write(ENTER);
    this.#lines = [];
  }

  readonly close = (): void => {
    if (!this.#isOpen) return;
    this.#isOpen = false;
    process.off("exit", this.close);
    stdout().write(LEAVE);
    process.stdin.setRawMode(false);
  };

  show(frame: readonly string[]): void {
    if (!this.#isOpen) return;
    const lines = Array.from({ length: this.size.rows }, (_, row) => frame[row] ?? "");
    const changes = lines.map((line, row) => (line === this.#lines[row] ? "" : `\x1b[${row + 1}H\x1b[2K${line}`));
    this.#lines = lines;
    if (changes.some(Boolean)) stdout().write(changes.join(""));
  }

  /** Writes every line again: after a resize, or when something else has written to the terminal. */
  repaint(): void {
    const lines = this.#lines;
    this.#lines = [];
    this.show(lines);
  }
}

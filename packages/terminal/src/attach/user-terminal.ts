import { writeSync } from "node:fs";
import type { ReadStream, WriteStream } from "node:tty";
import { stripVTControlCharacters } from "node:util";
import { unlessSystemError } from "@lifesign/internal/system-error";
import type { TerminalSize } from "@lifesign/supervisor";
import { Modes } from "../modes.js";
import { CANCEL } from "../screen/emulator.js";
import { PLAIN } from "../screen/style.js";
import { sizeOf } from "../size.js";
import { RawMode } from "./raw-mode.js";

const SAVE_TITLE = "\x1b[22;0t";
const RESTORE_TITLE = "\x1b[23;0t";
/** Ends any sequence that is under way, and resets the colours and the character set. */
const PLAIN_TEXT = `${CANCEL}${PLAIN}\x1b(B\x0f`;
/** The last bytes of output are enough to tell whether it ends with a line break. */
const TAIL_BYTES = 256;

/** The terminal that a person attaches from. It notes the modes that pass through it, and undoes them when it closes. */
export class UserTerminal {
  readonly #output: WriteStream;
  readonly #raw: RawMode;
  #modes = new Modes();
  #undoOnKill = "";
  #painted = false;
  #last: Uint8Array = new Uint8Array();

  constructor(input: ReadStream, output: WriteStream) {
    this.#output = output;
    this.#raw = new RawMode(input, output);
    // An app may exit, or fail, while it is attached.
    process.on("exit", this.close);
  }

  /** Undefined for a terminal that does not know its size, such as a serial line. */
  get size(): TerminalSize | undefined {
    return sizeOf(this.#output);
  }

  get positionAskedAt(): number {
    return this.#modes.positionAskedAt;
  }

  write(output: Uint8Array | string): void {
    const bytes = typeof output === "string" ? Buffer.from(output) : output;
    this.#writeDirectly(bytes);
    this.#last = bytes;
    if (this.#modes.read(bytes)) this.#updateGuard();
  }

  /** Gives a blank screen with the default modes. The first time, what the screen held scrolls into its history. */
  clear(): void {
    const keep = this.#painted ? "" : `${SAVE_TITLE}\r${"\n".repeat((this.size?.rows ?? 1) - 1)}`;
    this.#output.write(`${PLAIN_TEXT}${this.#modes.undo()}${keep}\x1b[H\x1b[J`);
    this.#painted = true;
    this.#modes = new Modes();
    this.#updateGuard();
  }

  ring(): void {
    this.#output.write("\x07");
  }

  /** Takes the terminal back after this process was suspended. */
  reclaim(): void {
    this.#raw.enter();
  }

  /** Leaves the terminal as it was found, with the cursor at the start of a line below the job's output. */
  readonly close = (): void => {
    process.off("exit", this.close);
    if (this.#painted) {
      const tail = stripVTControlCharacters(Buffer.from(this.#last.subarray(-TAIL_BYTES)).toString());
      const onFreshLine = !this.#modes.alternate && /\n\r*$/.test(tail);
      this.#output.write(`${this.#undo()}${onFreshLine ? "\r" : "\r\n"}\x1b[J`);
    }
    this.#raw.leave();
  };

  /** Quicker than the stream, which gets whatever is left, and so reports any failure. */
  #writeDirectly(bytes: Uint8Array): void {
    const { fd, writableLength } = this.#output as WriteStream & { fd?: number };
    // A Windows console would read the bytes in its own code page, and only the stream converts them.
    const isDirect = fd !== undefined && writableLength === 0 && process.platform !== "win32";
    const written = isDirect ? (unlessSystemError(() => writeSync(fd, bytes)) ?? 0) : 0;
    if (written < bytes.length) this.#output.write(bytes.subarray(written));
  }

  #undo(): string {
    return PLAIN_TEXT + this.#modes.undo() + RESTORE_TITLE;
  }

  /** Programs hide the cursor and hold the screen for each frame. The guard always undoes those, and is not told. */
  #updateGuard(): void {
    const everyFrame = ["\x1b[?25h", "\x1b[?2026l"];
    const undo = everyFrame.reduce((text, sequence) => text.replace(sequence, "") + sequence, this.#undo());
    if (undo !== this.#undoOnKill) this.#raw.onKill(undo);
    this.#undoOnKill = undo;
  }
}

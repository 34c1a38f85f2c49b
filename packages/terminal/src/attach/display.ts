import { setTimeout as sleep } from "node:timers/promises";
import type { TerminalConnection, TerminalEvent, TerminalSize } from "@lifesign/supervisor";
import type { Jobs } from "../jobs.js";
import { paintWhole } from "../screen/paint.js";
import { rebuildScreen } from "../screen/rebuild.js";
import { sameSize } from "../size.js";
import type { UserTerminal } from "./user-terminal.js";
import { Window } from "./window.js";

/** The most lines from above the screen that a viewer's scrollback gets. */
const HISTORY_LINES = 1000;
/** A window is drawn no more often than this. */
const FRAME_MS = 15;
/** While a window is being dragged, the job's size lags a moment behind the viewer's. */
const RESIZE_SETTLES_MS = 100;
/** What a job wrote last is shown whole, unless the viewer was further behind than this. */
const MAX_LAST_BYTES = 1024 * 1024;

export interface DisplayOptions {
  jobs: Jobs;
  id: string;
  terminal: UserTerminal;
  readOnly: boolean;
  onFailure(error: unknown): void;
}

/**
 * Keeps a person's terminal showing a job's screen. While their sizes agree, it paints the screen once and then passes
 * the job's bytes on as they are. While they differ, it draws a window onto an emulator.
 */
export class Display {
  readonly #options: DisplayOptions;
  #connection: TerminalConnection | undefined;
  #window: Window | undefined;
  #jobSize: TerminalSize | undefined;
  /** The log offset up to which output has been shown. */
  #offset = 0;
  /** What the next paint includes, if one is due. */
  #due: "screen" | "history" | undefined;
  /** The events that came while painting. */
  #queue: TerminalEvent[] = [];
  #working: Promise<void> | undefined;
  #settling: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(options: DisplayOptions) {
    this.#options = options;
  }

  /** Paints the screen as it was when the connection was made, and then follows it. */
  start(connection: TerminalConnection): void {
    this.#connection = connection;
    this.#offset = connection.offset;
    this.#jobSize = connection.size;
    this.takeSize();
    this.repaint("history");
  }

  readonly onEvent = (event: TerminalEvent): void => {
    if (event.type === "output" && !this.#working && !this.#window) this.#pass(event.offset, event.bytes);
    else {
      this.#queue.push(event.type === "output" ? { ...event, bytes: Buffer.from(event.bytes) } : event);
      this.#work();
    }
  };

  /** Gives the job this terminal's size, unless the viewer only watches. */
  takeSize(): void {
    const { terminal, readOnly } = this.#options;
    const { size } = terminal;
    if (readOnly || !size || !this.#jobSize || sameSize(size, this.#jobSize)) return;
    this.#connection?.resize(size);
    this.#jobSize = size;
  }

  /** Called when a person types. The job's size follows the viewer that is in use. */
  onTyping(): void {
    if (this.#window) this.takeSize();
  }

  onOwnResize(): void {
    this.takeSize();
    this.#afterResize();
  }

  repaint(what: "screen" | "history"): void {
    if (this.#due !== "history") this.#due = what;
    this.#work();
  }

  /** Shows what the job wrote after the last event, or its whole last screen if there was no connection. */
  async finish(): Promise<void> {
    await this.#working;
    const log = this.#options.jobs.log(this.#options.id);
    const end = log.stats().writtenBytes;
    if (this.#connection && end <= this.#offset) return;
    if (this.#connection && !this.#window && end - this.#offset <= MAX_LAST_BYTES) {
      for await (const item of log.read({ cursor: this.#offset })) {
        if (item.type === "gap") break;
        this.#pass(this.#offset, item.bytes);
      }
      if (this.#offset >= end) return;
    }
    this.#offset = end;
    this.#connection = undefined;
    await this.#paint("history");
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#settling);
    this.#window?.emulator.close();
  }

  get #fits(): boolean {
    const { size } = this.#options.terminal;
    return !size || !this.#jobSize || sameSize(size, this.#jobSize);
  }

  #pass(offset: number, bytes: Uint8Array): void {
    if (this.#closed) return;
    this.#options.terminal.write(bytes);
    this.#offset = offset + bytes.length;
  }

  #afterResize(): void {
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => (this.#window || !this.#fits) && this.repaint("screen"), RESIZE_SETTLES_MS);
  }

  /** Painting takes time, and the connection is paused meanwhile. If that puts it too far behind, a gap follows. */
  #work(): void {
    if (this.#working || this.#closed) return;
    this.#connection?.pause();
    this.#working = this.#catchUp().catch(this.#options.onFailure);
  }

  async #catchUp(): Promise<void> {
    // The events of one read are taken together.
    await Promise.resolve();
    while (!this.#closed && (this.#due || this.#queue.length > 0)) {
      const due = this.#due;
      this.#due = undefined;
      if (due) await this.#paint(due);
      else await this.#showQueue();
    }
    this.#working = undefined;
    this.#connection?.resume();
  }

  async #showQueue(): Promise<void> {
    for (let event = this.#queue.shift(); event && !this.#closed; event = this.#queue.shift()) {
      if (event.type === "gap") {
        this.#offset = event.end;
        this.#due = "history";
        return;
      }
      if (event.type === "resize") {
        this.#jobSize = event.size;
        this.#window?.emulator.resize(event.size);
        this.#afterResize();
      } else if (this.#window) {
        await this.#window.emulator.write(event.bytes);
        this.#offset = event.offset + event.bytes.length;
      } else this.#pass(event.offset, event.bytes);
    }
    if (!this.#window || this.#closed) return;
    this.#window.draw();
    await sleep(FRAME_MS);
  }

  async #paint(what: "screen" | "history"): Promise<void> {
    const { jobs, id, terminal, readOnly } = this.#options;
    const { emulator, complete } = await rebuildScreen(jobs, id, this.#offset, HISTORY_LINES);
    const size = terminal.size ?? emulator.size;
    this.#window?.emulator.close();
    this.#window = undefined;
    if (this.#closed) return emulator.close();
    // The screen of a job that has ended is only text now, and is wrapped to fit.
    if (this.#connection && !this.#fits) {
      this.#window = new Window(emulator, terminal, size, readOnly);
      return this.#window.draw();
    }
    emulator.resize(size);
    const painting = await paintWhole(emulator, { history: what === "history" });
    emulator.close();
    if (this.#closed) return;
    terminal.clear();
    terminal.write(painting);
    // A program that is told of a resize draws what the log could not give.
    if (!complete && !readOnly) this.#connection?.resize(size);
  }
}

// The only user of xterm.js. It is imported when a terminal is first shown, so other pages never load it.
import type { ScreenEvent, TerminalSize } from "@lifesign/client";
import { Unicode11Addon } from "@xterm/addon-unicode11";
import { Terminal } from "@xterm/xterm";
import "@xterm/xterm/css/xterm.css";
import { BACKGROUND, FOREGROUND, LEAST_CONTRAST, NAMED_COLOURS } from "../log/palette.js";

/** A screen that is too large gets smaller text, down to `least`, and then scrolls. */
const FONT_PX = { usual: 13, least: 9 };
const SCROLLBAR_PX = 14;

const QUERIES = [
  { final: "c" },
  { prefix: ">", final: "c" },
  { final: "n" },
  { prefix: "?", final: "n" },
  { prefix: ">", final: "q" },
  { intermediates: "$", final: "p" },
  { prefix: "?", intermediates: "$", final: "p" },
];
const COLOUR_COMMANDS = [4, 10, 11, 12];

/** The job's keeper answers a program's queries. A second answer from here would reach the program as typed keys. */
function ignoreQueries({ parser }: Terminal): void {
  for (const query of QUERIES) parser.registerCsiHandler(query, () => true);
  parser.registerDcsHandler({ intermediates: "$", final: "q" }, () => true);
  for (const command of COLOUR_COMMANDS) parser.registerOscHandler(command, (data) => data.includes("?"));
}

export class Emulator {
  readonly #terminal: Terminal;
  readonly #parent: HTMLElement;
  readonly #resizes: ResizeObserver;
  readonly #usualCell: { width: number; height: number };

  /** `onLeave` is called for Ctrl-\, as Tab and Esc belong to the program. */
  constructor(parent: HTMLElement, onKeys: (keys: string) => void, onLeave: () => void) {
    this.#parent = parent;
    const terminal = new Terminal({
      allowProposedApi: true,
      disableStdin: true,
      fontFamily: getComputedStyle(parent).fontFamily,
      fontSize: FONT_PX.usual,
      lineHeight: 1.15,
      minimumContrastRatio: LEAST_CONTRAST,
      scrollback: 5000,
      theme: { ...NAMED_COLOURS, background: BACKGROUND, foreground: FOREGROUND, selectionBackground: "#82b5ff55" },
    });
    this.#terminal = terminal;
    // The daemon paints with these widths of characters too.
    terminal.loadAddon(new Unicode11Addon());
    terminal.unicode.activeVersion = "11";
    ignoreQueries(terminal);
    terminal.attachCustomKeyEventHandler(({ key, ctrlKey }) => {
      const leaves = ctrlKey && key === "\\";
      if (leaves) onLeave();
      const copies = ctrlKey && key.toLowerCase() === "c" && terminal.hasSelection();
      return !leaves && !copies && !terminal.options.disableStdin;
    });
    terminal.onData(onKeys);
    terminal.onCursorMove(() => this.#revealCursor());
    terminal.open(parent);
    const { offsetWidth, offsetHeight } = parent.querySelector<HTMLElement>(".xterm-screen") ?? parent;
    this.#usualCell = { width: offsetWidth / terminal.cols, height: offsetHeight / terminal.rows };
    this.#resizes = new ResizeObserver(() => this.#fitText());
    this.#resizes.observe(parent);
  }

  set takesKeys(takes: boolean) {
    this.#terminal.options.disableStdin = !takes;
  }

  /** Resolves once it is drawn, so that a flood of output waits in the daemon and not here. */
  show(event: ScreenEvent): Promise<void> {
    if (event.type === "paint") {
      this.#terminal.resize(event.size.columns, event.size.rows);
      this.#fitText();
      // Unlike `reset()`, this is drawn together with what follows, so the screen does not flash.
      this.#terminal.write("\x1bc");
    }
    return new Promise((resolve) => this.#terminal.write(event.bytes, resolve));
  }

  /** What the up or the down arrow sends, which depends on the program's mode. */
  arrow(letter: "A" | "B"): string {
    return `\x1b${this.#terminal.modes.applicationCursorKeysMode ? "O" : "["}${letter}`;
  }

  /** The size that would fill the space with text of the usual size. */
  get fittingSize(): TerminalSize {
    const { width, height } = this.#usualCell;
    const cells = (pixels: number, each: number) => Math.min(Math.max(Math.floor(pixels / each), 2), 1000);
    return {
      columns: cells(this.#parent.clientWidth - SCROLLBAR_PX, width),
      rows: cells(this.#parent.clientHeight, height),
    };
  }

  close(): void {
    this.#resizes.disconnect();
    this.#terminal.dispose();
  }

  #fitText(): void {
    const { cols, rows, options } = this.#terminal;
    const room = this.fittingSize;
    const fitting = Math.floor(FONT_PX.usual * Math.min(room.columns / cols, room.rows / rows));
    options.fontSize = Math.min(Math.max(fitting, FONT_PX.least), FONT_PX.usual);
  }

  /** Of a screen that is still too tall, the part with the cursor is the one that matters. */
  #revealCursor(): void {
    const { scrollHeight, clientHeight } = this.#parent;
    const { rows, buffer } = this.#terminal;
    if (scrollHeight > clientHeight)
      this.#parent.scrollTop = (scrollHeight * (buffer.active.cursorY + 4)) / rows - clientHeight;
  }
}

// biome-ignore-all lint/suspicious/noControlCharactersInRegex: these patterns find control characters and sequences
import { PASTE_END, PASTE_START } from "./encode-text.js";

/** Where the parts of a terminal's input go. */
export interface InputHandlers {
  /** Keys, pastes and the mouse. */
  onKeys(bytes: Uint8Array): void;
  /** One whole reply of the terminal to a query. */
  onReply(bytes: Uint8Array): void;
  onDetach(): void;
  isDetachKey(token: string): boolean;
  /** Whether a report of the cursor's position is due. One in the first row looks just like F3 with a modifier. */
  expectsPosition(): boolean;
}

/** A control sequence; an OSC, DCS or APC string, as replies begin them; or a control character. */
const TOKEN = /\x1b\[[0-?]{0,256}[ -/]?[@-~]|\x1b(?:\]\d|P[\d>!]|_G)[^\x07\x1b]*(?:\x07|\x1b\\)|[\x00-\x1a\x1c-\x1f]/g;
const UNFINISHED = /\x1b(?:\[[0-?]{0,256}[ -/]?|[\]P_]|(?:\]\d|P[\d>!]|_G)[^\x00-\x1f]*\x1b?)$/;
const UNFINISHED_PASTE_END = /\x1b(?:\[(?:2(?:01?)?)?)?$/;
const REPLY = /^\x1b(?:[\]P_]|\[(?:[?>].*|[\d;]+[Rnt]|[\d;]+\$y)$)/;
const MODIFIED_F3 = /^\x1b\[1;\d+R$/;

/** How long the rest of a sequence may take to arrive, before its start counts as keys. */
const SEQUENCE_MS = 100;
/** The longest reply is the content of the clipboard. */
const MAX_SEQUENCE_BYTES = 1024 * 1024;

const bytesOf = (latin1: string) => Buffer.from(latin1, "latin1");

/** Sorts what a terminal sends into keys, replies and the detach key. Whatever is pasted counts as keys. */
export class InputReader {
  readonly #handlers: InputHandlers;
  #pasting = false;
  /** The start of a sequence that the last read cut short, as Latin-1. */
  #held = "";
  #timer: NodeJS.Timeout | undefined;

  constructor(handlers: InputHandlers) {
    this.#handlers = handlers;
  }

  read(bytes: Buffer): void {
    // One ordinary key is the common case, and its echo is what a person feels.
    if (bytes.length === 1 && this.#held === "" && (bytes[0] ?? 0) >= 0x20) {
      this.#handlers.onKeys(bytes);
      return;
    }
    const text = this.#release() + bytes.toString("latin1");
    let passed = 0;
    for (const { 0: token, index } of text.matchAll(TOKEN)) {
      if (token === PASTE_START || token === PASTE_END) this.#pasting = token === PASTE_START;
      if (this.#pasting) continue;
      const detaches = this.#handlers.isDetachKey(token);
      if (!detaches && !this.#isReply(token)) continue;
      this.#pass(text.slice(passed, index));
      if (detaches) {
        this.#handlers.onDetach();
        return;
      }
      this.#handlers.onReply(bytesOf(token));
      passed = index + token.length;
    }
    this.#passOrHold(text.slice(passed));
  }

  close(): void {
    this.#release();
  }

  #isReply(token: string): boolean {
    return REPLY.test(token) && (!MODIFIED_F3.test(token) || this.#handlers.expectsPosition());
  }

  /** Outside a paste, ESC alone is the Esc key, and does not wait. */
  #passOrHold(text: string): void {
    const unfinished = (this.#pasting ? UNFINISHED_PASTE_END : UNFINISHED).exec(text)?.[0] ?? "";
    this.#held = unfinished.length > MAX_SEQUENCE_BYTES ? "" : unfinished;
    this.#pass(text.slice(0, text.length - this.#held.length));
    // A paste always has an end, however late it comes.
    if (this.#held !== "" && !this.#pasting) this.#timer = setTimeout(() => this.#pass(this.#release()), SEQUENCE_MS);
  }

  #pass(keys: string): void {
    if (keys !== "") this.#handlers.onKeys(bytesOf(keys));
  }

  #release(): string {
    clearTimeout(this.#timer);
    const held = this.#held;
    this.#held = "";
    return held;
  }
}

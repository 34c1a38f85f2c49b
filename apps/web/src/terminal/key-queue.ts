import { ApiError } from "@lifesign/client";

/** Keys that have waited this long were meant for a screen that may have changed since. */
const GIVE_UP_MS = 8000;

/** Sends keys in the order typed, one request at a time. After a failure, the keys that wait are dropped. */
export class KeyQueue {
  readonly #send: (raw: string, signal: AbortSignal) => Promise<unknown>;
  readonly #onFailure: (problem: string) => void;
  readonly #waiting: string[] = [];
  #isSending = false;

  constructor(send: (raw: string, signal: AbortSignal) => Promise<unknown>, onFailure: (problem: string) => void) {
    this.#send = send;
    this.#onFailure = onFailure;
  }

  push(keys: string): void {
    // Plain characters go together. Enter and Esc go alone, or a program would take them for part of something else.
    const isPlain = (text: string | undefined) => text !== undefined && !/\p{Cc}/u.test(text);
    this.#waiting.push(isPlain(keys) && isPlain(this.#waiting.at(-1)) ? this.#waiting.pop() + keys : keys);
    if (!this.#isSending) void this.#drain();
  }

  async #drain(): Promise<void> {
    this.#isSending = true;
    try {
      for (let raw = this.#waiting.shift(); raw !== undefined; raw = this.#waiting.shift())
        await this.#send(raw, AbortSignal.timeout(GIVE_UP_MS));
    } catch (error) {
      // A timeout is a DOMException.
      if (!(error instanceof ApiError || error instanceof DOMException)) throw error;
      this.#waiting.length = 0;
      this.#onFailure(error instanceof ApiError ? error.message : "The daemon did not answer.");
    } finally {
      this.#isSending = false;
    }
  }
}

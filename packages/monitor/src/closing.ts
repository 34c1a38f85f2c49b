import { setMaxListeners } from "node:events";

/** Whether a monitor has been closed. Loading Node's abort signals takes a millisecond, and a listing needs none. */
export class Closing {
  #controller: AbortController | undefined;
  #isClosed = false;

  /** Aborts when the monitor is closed. */
  get signal(): AbortSignal {
    if (!this.#controller) {
      this.#controller = new AbortController();
      setMaxListeners(0, this.#controller.signal); // Each pending wait listens.
      if (this.#isClosed) this.#controller.abort();
    }
    return this.#controller.signal;
  }

  throwIfClosed(): void {
    if (this.#isClosed) this.signal.throwIfAborted();
  }

  close(): void {
    this.#isClosed = true;
    this.#controller?.abort();
  }
}

import { setTimeout as sleep } from "node:timers/promises";

/** A long search lets the next reader in after this, and runs beside it. */
const LONGEST_TURN_MS = 250;

/** Log readers go one at a time, with a rest after each, so that together they use about half a core at most. */
export class Turns {
  #free: Promise<unknown> = Promise.resolve();

  async take<T>(read: () => Promise<T>): Promise<T> {
    const earlier = this.#free;
    let release: (() => void) | undefined;
    this.#free = new Promise<void>((resolve) => (release = resolve));
    await earlier;
    const overdue = setTimeout(() => release?.(), LONGEST_TURN_MS);
    const began = performance.now();
    try {
      return await read();
    } finally {
      clearTimeout(overdue);
      void sleep(performance.now() - began).then(release);
    }
  }
}

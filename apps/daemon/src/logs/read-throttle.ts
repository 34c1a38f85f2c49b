import { setTimeout as sleep } from "node:timers/promises";

/** After this long, the next read starts without waiting for a slow one to finish. */
const LONGEST_TURN_MS = 250;

/** Runs log reads one at a time, each followed by a pause of its own length, so they use about half a core at most. */
export class ReadThrottle {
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

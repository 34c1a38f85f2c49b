import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";

/** Resting this many times as long as the work took bounds the share of a core that a storm of changes can use. */
const REST_FACTOR = 3;
/** This much rest may be owed, so that a few changes in a row are each seen at once. */
const MAY_OWE_MS = 100;

/** The pauses of a loop. Time in which it had nothing to do counts as rest. */
export class Rest {
  #restedAt = 0;

  constructor(private readonly longestMs: number) {}

  workedSince(began: number): void {
    const now = performance.now();
    const restedAt = Math.max(this.#restedAt, began) + (1 + REST_FACTOR) * (now - began);
    this.#restedAt = Math.min(restedAt, now + this.longestMs);
  }

  /** It always lets other work run. */
  take(): Promise<unknown> {
    const ms = this.#restedAt - MAY_OWE_MS - performance.now();
    return ms > 0 ? sleep(ms) : nextTurn();
  }
}

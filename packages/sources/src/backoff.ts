import type { Unknown } from "./program.js";

const FIRST_MS = 500;
const LONGEST_MS = 30_000;

/** Spares a server that fails: each failure in a row doubles the time for which its last one stands as the answer. */
export class Backoff {
  readonly #failures = new Map<string, { failure: Unknown; waitMs: number; until: number }>();

  standing(server: string): Unknown | undefined {
    const last = this.#failures.get(server);
    return last && performance.now() < last.until ? last.failure : undefined;
  }

  failed(server: string, failure: Unknown): void {
    const waitMs = Math.min(2 * (this.#failures.get(server)?.waitMs ?? FIRST_MS / 2), LONGEST_MS);
    this.#failures.set(server, { failure, waitMs, until: performance.now() + waitMs });
  }

  clear(server: string): void {
    this.#failures.delete(server);
  }
}

import type { Unknown } from "./program.js";

const FIRST_MS = 500;
const LONGEST_MS = 30_000;

/** Exponential backoff for each server. While it lasts, the last failure is returned and the server is not asked. */
export class Backoff {
  readonly #failures = new Map<string, { failure: Unknown; waitMs: number; until: number }>();

  recentFailure(server: string): Unknown | undefined {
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

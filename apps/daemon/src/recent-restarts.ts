import { setTimeout as sleep } from "node:timers/promises";
import { ApiError } from "./http/api-error.js";

/** Longer than the gap within a double click. */
const REPEAT_MS = 1_000;

/** Refuses a repeated request to restart one attempt, which would run a job that ends quickly a second time. */
export class RecentRestarts {
  readonly #ids = new Set<string>();

  async once<Result>(id: string, restart: () => Promise<Result>): Promise<Result> {
    if (this.#ids.has(id)) throw new ApiError("ALREADY_RESTARTED", `A restart of job ${id} has just been asked for.`);
    this.#ids.add(id);
    const repeatsEnd = sleep(REPEAT_MS, undefined, { ref: false });
    try {
      const result = await restart();
      void repeatsEnd.then(() => this.#ids.delete(id));
      return result;
    } catch (error) {
      this.#ids.delete(id);
      throw error;
    }
  }
}

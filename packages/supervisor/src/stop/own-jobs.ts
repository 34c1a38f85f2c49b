import type { Stoppable } from "./stop-jobs.js";

const FIRST_CLEANUP_AT = 256;

/** The jobs that one supervisor started or adopted. It forgets ended ones, so that a long-lived app does not grow. */
export class OwnJobs {
  readonly #jobs = new Map<string, Stoppable>();
  #cleanupAt = FIRST_CLEANUP_AT;

  constructor(private readonly hasEnded: (job: Stoppable) => boolean) {}

  add({ id, keeper, process, graceMs }: Stoppable): void {
    if (this.#jobs.size >= this.#cleanupAt) {
      for (const job of this.list()) if (this.hasEnded(job)) this.#jobs.delete(job.id);
      this.#cleanupAt = Math.max(FIRST_CLEANUP_AT, 2 * this.#jobs.size);
    }
    this.#jobs.set(id, { id, keeper, process, graceMs });
  }

  delete(id: string): void {
    this.#jobs.delete(id);
  }

  list(): Stoppable[] {
    return [...this.#jobs.values()];
  }
}

import type { Stoppable } from "./teardown.js";

const FIRST_REVIEW_AT = 256;

/** The jobs that one supervisor started or adopted. It forgets ended ones, so that a long-lived app does not grow. */
export class OwnJobs {
  readonly #jobs = new Map<string, Stoppable>();
  #reviewAt = FIRST_REVIEW_AT;

  constructor(private readonly hasEnded: (job: Stoppable) => boolean) {}

  add({ id, keeper, process, graceMs }: Stoppable): void {
    if (this.#jobs.size >= this.#reviewAt) {
      for (const job of this.list()) if (this.hasEnded(job)) this.#jobs.delete(job.id);
      this.#reviewAt = Math.max(FIRST_REVIEW_AT, 2 * this.#jobs.size);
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

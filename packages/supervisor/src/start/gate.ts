import { type SupervisorError, supervisorError } from "../errors.js";
import { checkScope, inScope, type Scope, type Scoped } from "../jobs/scope.js";

/** Refuses starts in scopes that are closed, so that no job starts while `stopAll` is stopping its scope. */
export class StartGate {
  readonly #closed = new Set<{ scope: Scope }>();
  readonly #underWay = new Set<{ job: Scoped; refused: boolean; settled: Promise<unknown> }>();

  /** Closes a scope and returns the function that reopens it. Starts that are under way stay refused even then. */
  close(scope: Scope): () => void {
    checkScope(scope);
    const gate = { scope };
    this.#closed.add(gate);
    for (const start of this.#underWay) start.refused ||= inScope(start.job, scope);
    return () => void this.#closed.delete(gate);
  }

  isOpen(job: Scoped): boolean {
    return ![...this.#closed].some(({ scope }) => inScope(job, scope));
  }

  /** Runs `start`, which must call `confirm` in the same tick as its commit. `confirm` throws if it has been refused. */
  admit<T>(job: Scoped, start: (confirm: () => void) => Promise<T>): Promise<T> {
    const entry = { job, refused: !this.isOpen(job), settled: Promise.resolve() as Promise<unknown> };
    const confirm = () => {
      if (entry.refused) throw admissionClosed();
    };
    const run = async () => {
      this.#underWay.add(entry);
      try {
        confirm();
        return await start(confirm);
      } finally {
        this.#underWay.delete(entry);
      }
    };
    const result = run();
    entry.settled = Promise.allSettled([result]);
    return result;
  }

  /** Resolves when each start in the scope has either failed or become a job that a stop will find. */
  async settled(scope: Scope): Promise<void> {
    await Promise.all([...this.#underWay].filter(({ job }) => inScope(job, scope)).map(({ settled }) => settled));
  }
}

export function admissionClosed(): SupervisorError {
  return supervisorError("ADMISSION_CLOSED", "the job was refused: its project or owner is being shut down");
}

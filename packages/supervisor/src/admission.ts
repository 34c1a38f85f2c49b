import { inspect } from "node:util";
import { SupervisorError } from "./errors.js";

/** The jobs of one project, of one owner, of both at once or, when empty, all jobs. */
export interface Scope {
  project?: string;
  owner?: string;
}

interface Scoped {
  project: string | null;
  owner: string | null;
}

export function inScope(job: Scoped, { project, owner }: Scope): boolean {
  return (project === undefined || job.project === project) && (owner === undefined || job.owner === owner);
}

/** A variable that was never set, or a mistyped key, must not widen a teardown to all jobs. */
function checkScope(scope: Scope): void {
  const rule = "A scope can have a project and an owner, each as text. For all jobs, give {}.";
  if (typeof scope !== "object" || scope === null) throw new SupervisorError("INVALID_OPTION", rule);
  for (const [key, value] of Object.entries(scope)) {
    if ((key === "project" || key === "owner") && typeof value === "string") continue;
    throw new SupervisorError("INVALID_OPTION", `The scope has ${key}: ${inspect(value)}. ${rule}`);
  }
}

/** Decides which starts may go on, so that none slips in behind a teardown. */
export class Admission {
  readonly #closed = new Set<{ scope: Scope }>();
  readonly #underWay = new Set<{ job: Scoped; refused: boolean; settled: Promise<unknown> }>();

  /** Also refuses the starts that are under way, even if admission opens again before they get to ask. */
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

  /** Runs a start. It calls `confirm`, which throws if it has been refused, in the same tick as it commits. */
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
  return new SupervisorError("ADMISSION_CLOSED", "The job was refused: its project or owner is being shut down.");
}

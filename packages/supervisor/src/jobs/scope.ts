import { inspect } from "node:util";
import { supervisorError } from "../errors.js";

/** The jobs of one project, of one owner, of both at once or, when empty, all jobs. */
export interface Scope {
  project?: string;
  owner?: string;
}

/** The same as `Scope`, under a name that no other package uses. */
export type JobScope = Scope;

/** The fields of a job that a scope is matched against. */
export interface Scoped {
  project: string | null;
  owner: string | null;
}

export function inScope(job: Scoped, { project, owner }: Scope): boolean {
  return (project === undefined || job.project === project) && (owner === undefined || job.owner === owner);
}

/** Refuses an undefined value or a mistyped key, either of which would widen `stopAll` to every job. */
export function checkScope(scope: Scope): void {
  const rule = "can have a project and an owner, each as text";
  const advice = "For all jobs, give {}.";
  if (typeof scope !== "object" || scope === null)
    throw supervisorError("INVALID_OPTION", `a scope ${rule}`, { advice });
  for (const [key, value] of Object.entries(scope)) {
    if ((key === "project" || key === "owner") && typeof value === "string") continue;
    throw supervisorError("INVALID_OPTION", `the scope has ${key}: ${inspect(value)}`, {
      advice: `A scope ${rule}. ${advice}`,
    });
  }
}

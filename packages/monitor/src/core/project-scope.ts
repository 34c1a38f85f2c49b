// What a project means as a filter. A session has the root of its git work tree as its project, or a label, or none.

import { basename, isAbsolute, sep } from "node:path";
import { realPath } from "@lifesign/internal/real-path";
import { unlessSystemError } from "@lifesign/internal/system-error";
import { projectOf } from "@lifesign/settings";
import { MonitorError } from "./errors.js";
import type { Parts } from "./parts.js";

type Placed = { project: string | null; cwd: string | null };

/** The sessions of `project`, or of any if it is undefined, that also pass `includes`. */
export interface ProjectScope {
  project: string | undefined;
  includes?: (session: Placed) => boolean;
}

export const isInScope = ({ project, includes }: ProjectScope, session: Placed) =>
  (project ?? session.project) === session.project && (includes?.(session) ?? true);

/** Outside git, a folder is the project of its services, and stands for the sessions without one that run within it. */
function folderScope(folder: string): ProjectScope {
  const prefix = folder.endsWith(sep) ? folder : `${folder}${sep}`;
  const isWithin = (path: string | undefined) => `${path}${sep}`.startsWith(prefix);
  const runsWithin = (cwd: string) => isWithin(cwd) || isWithin(unlessSystemError(() => realPath(cwd)));
  return {
    project: undefined,
    includes: ({ project, cwd }) => (project === null ? cwd !== null && runsWithin(cwd) : project === folder),
  };
}

/**
 * `given` is a label, a path, or the last folder of a path, as tables show it. Several projects can end in that folder.
 * A read takes them all, and a change takes the caller's own or is refused.
 */
export function projectScope(
  { store, caller }: Parts<"store"> & Partial<Parts<"caller">>,
  given: string | undefined,
  purpose: "read" | "change",
): ProjectScope {
  // The store refuses what is not text.
  if (typeof given !== "string") return { project: given };
  if (isAbsolute(given)) return projectOf(given) === given ? { project: given } : folderScope(given);
  if (store.sessions.list({ project: given, limit: 1 }).length > 0) return { project: given };

  const endsSo = (project: string | null): project is string =>
    project !== null && isAbsolute(project) && basename(project) === given;
  if (purpose === "read") return { project: undefined, includes: ({ project }) => endsSo(project) };
  const projects = [...new Set(store.sessions.list().map(({ project }) => project))].filter(endsSo).sort();
  const own = projects.find((project) => project === caller?.project());
  if (own !== undefined || projects.length <= 1) return { project: own ?? projects[0] ?? given };
  throw new MonitorError(
    "AMBIGUOUS_REF",
    `"${given}" means more than one project (${projects.join(", ")}). Give its path.`,
  );
}

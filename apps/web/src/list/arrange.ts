import type { Session } from "@lifesign/client";
import { needsPerson, projectName } from "@lifesign/format";

/** A session and those that it owns. */
export interface Family {
  session: Session;
  owned: Family[];
}

export interface Arrangement {
  needed: Family[];
  projects: [project: string | null, families: Family[]][];
}

export const lives = ({ session, owned }: Family): boolean => session.state !== "ended" || owned.some(lives);

function toFamilies(sessions: readonly Session[]): Family[] {
  const families = new Map(sessions.map((session) => [session.id, { session, owned: [] } as Family]));
  const roots: Family[] = [];
  for (const family of families.values()) {
    // A session that needs a person is never nested under its owner.
    const owner = needsPerson(family.session) ? undefined : families.get(family.session.owner ?? "");
    (owner?.owned ?? roots).push(family);
  }
  return roots;
}

/** Keeps the daemon's order within each group. Projects go by name, so they stay put, those with live sessions first. */
export function arrange(sessions: readonly Session[]): Arrangement {
  const needed: Family[] = [];
  const projects = new Map<string | null, Family[]>();
  for (const family of toFamilies(sessions)) {
    const { project } = family.session;
    if (needsPerson(family.session)) needed.push(family);
    else if (!projects.get(project)?.push(family)) projects.set(project, [family]);
  }
  return {
    needed,
    projects: [...projects].sort(
      ([a, inA], [b, inB]) =>
        Number(inB.some(lives)) - Number(inA.some(lives)) || projectName(a).localeCompare(projectName(b)),
    ),
  };
}

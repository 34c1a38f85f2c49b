import { needsAttention, type OrderFields } from "./order.js";
import { isLive, type Row } from "./rows.js";
import { projectName } from "./title.js";

export interface ProjectGroup<Session> {
  project: string | null;
  name: string;
  rows: Row<Session>[];
}

/** A git repository with its work trees, or a project that is in no repository. */
export interface PlaceGroup<Session> {
  path: string | null;
  name: string;
  projects: ProjectGroup<Session>[];
}

type Placed = OrderFields & { project: string | null; repository: string | null };

function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): [Key, Item[]][] {
  const groups = new Map<Key, Item[]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return [...groups];
}

/** Groups go by name, so that they stay put, and those with live sessions come first. */
function sorted<Group extends { name: string }>(groups: Group[], lives: (group: Group) => boolean): Group[] {
  return groups.sort((a, b) => Number(lives(b)) - Number(lives(a)) || a.name.localeCompare(b.name));
}

/** Splits the result of `toRows` into what needs attention and the rest, which is grouped by repository and project. */
export function groupRows<Session extends Placed>(
  rows: readonly Row<Session>[],
): { needed: Row<Session>[]; places: PlaceGroup<Session>[] } {
  const hasLive = (group: ProjectGroup<Session>) => group.rows.some(isLive);
  // Not every session of a project knows its repository.
  const repositories = new Map(
    rows.flatMap(({ session: { project, repository } }) => (project && repository ? [[project, repository]] : [])),
  );
  const rest = rows.filter(({ session }) => !needsAttention(session));
  const projects = groupBy(rest, ({ session }) => session.project).map(([project, own]) => ({
    project,
    name: projectName(project),
    rows: own,
  }));
  const places = groupBy(projects, ({ project }) => repositories.get(project ?? "") ?? project).map(([path, own]) => ({
    path,
    name: projectName(path).replace(/\.git$/, ""),
    projects: sorted(own, hasLive),
  }));
  return {
    needed: rows.filter(({ session }) => needsAttention(session)),
    places: sorted(places, (place) => place.projects.some(hasLive)),
  };
}

import type { Session } from "@lifesign/client";
import { projectName } from "@lifesign/format";
import { useRoute } from "../app/route.js";
import { SearchBox } from "../parts/search-box.js";
import { VIEWS, viewOf } from "./filters.js";

interface Props {
  sessions: readonly Session[];
  /** The sessions that pass the search, kind and project filters. */
  narrowed: readonly Session[];
}

export function Toolbar({ sessions, narrowed }: Props) {
  const { query, go, amend } = useRoute();
  const projects = [...new Set([...sessions.map(({ project }) => project), query.get("project")])]
    .filter((project): project is string => Boolean(project))
    .sort((a, b) => projectName(a).localeCompare(projectName(b)));
  const label = (project: string) =>
    projects.some((other) => other !== project && projectName(other) === projectName(project))
      ? project
      : projectName(project);

  return (
    <search class="toolbar">
      <SearchBox
        label="Search sessions"
        value={query.get("q") ?? ""}
        onChange={(q) => amend({ q })}
        onEnter={() => document.querySelector<HTMLElement>(".row-link")?.focus()}
      />
      <fieldset class="segments" aria-label="Show">
        {VIEWS.map((view) => (
          <button
            key={view.key}
            type="button"
            aria-pressed={view === viewOf(query)}
            onClick={() => go({ show: view.key })}
          >
            {view.label} <span class="tally">{narrowed.filter(view.holds).length}</span>
          </button>
        ))}
      </fieldset>
      <select
        aria-label="Kind"
        value={query.get("kind") ?? ""}
        onChange={(event) => go({ kind: event.currentTarget.value })}
      >
        <option value="">All kinds</option>
        <option value="agent">Agents</option>
        <option value="job">Jobs</option>
        <option value="tracked">Tracked</option>
      </select>
      <select
        aria-label="Project"
        value={query.get("project") ?? ""}
        onChange={(event) => go({ project: event.currentTarget.value })}
      >
        <option value="">All projects</option>
        {projects.map((project) => (
          <option key={project} value={project}>
            {label(project)}
          </option>
        ))}
      </select>
    </search>
  );
}

import type { RowList, Session } from "@lifesign/client";
import { projectName, VIEW_LABELS, VIEWS } from "@lifesign/format";
import { useRoute } from "../app/route.js";
import { SearchBox } from "../parts/search-box.js";
import { filterOf, KINDS } from "./filters.js";

interface Props {
  /** Those whose projects can be chosen. */
  sessions: readonly Session[];
  tallies: RowList["tallies"];
}

export function Toolbar({ sessions, tallies }: Props) {
  const { query, go, amend } = useRoute();
  const { view: chosen = "all", kind = "" } = filterOf(query);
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
            key={view}
            type="button"
            aria-pressed={view === chosen}
            onClick={() => go({ show: view === "all" ? "" : view })}
          >
            {VIEW_LABELS[view]} <span class="tally">{tallies[view]}</span>
          </button>
        ))}
      </fieldset>
      <select aria-label="Kind" value={kind} onChange={(event) => go({ kind: event.currentTarget.value })}>
        <option value="">All kinds</option>
        {Object.entries(KINDS).map(([kind, label]) => (
          <option key={kind} value={kind}>
            {label}
          </option>
        ))}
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

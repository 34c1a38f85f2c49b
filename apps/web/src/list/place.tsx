import { flattenRows, type PlaceGroup, type ProjectGroup } from "@lifesign/format";
import { Link, toProjectLog } from "../app/route.js";
import type { Freshness } from "../live/use-polled.js";
import { Icon } from "../parts/icon.js";
import type { Room } from "./fold.js";
import { Group } from "./group.js";
import type { ListRow } from "./list-row.js";
import { Rows } from "./rows.js";

type Listed = ListRow["session"];

function ProjectFacts({ group: { project, name, rows } }: { group: ProjectGroup<Listed> }) {
  // An ended session has the branch of its time, which the folder may have left.
  const branch = rows.find(({ session }) => session.branch && session.state !== "ended")?.session.branch;
  const hasLogs = flattenRows(rows).some(({ row }) => row.session.kind === "job");
  return (
    <>
      {branch && (
        <span class="branch">
          <Icon name="branch" /> {branch}
        </span>
      )}
      <span class="path">{project !== name && project}</span>
      {project && hasLogs && (
        <Link to={toProjectLog(project)}>
          Merged log<span class="unseen"> of {name}</span>
        </Link>
      )}
    </>
  );
}

interface Props {
  place: PlaceGroup<Listed>;
  room: Room;
  freshness: Freshness;
}

/** A project's rows, or a repository with the rows of each of its work trees. */
export function Place({ place: { name, path, projects }, room, freshness }: Props) {
  const only = projects.length === 1 ? projects.find(({ project }) => project === path) : undefined;
  return (
    <Group title={name} aside={only && <ProjectFacts group={only} />}>
      {projects.map((group) => (
        <div key={group.project} class="project">
          {!only && (
            <header>
              <h3>{group.name}</h3> <ProjectFacts group={group} />
            </header>
          )}
          <Rows name={`project ${group.project}`} rows={group.rows} room={room} freshness={freshness} />
        </div>
      ))}
    </Group>
  );
}

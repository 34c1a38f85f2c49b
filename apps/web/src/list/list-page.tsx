import type { Session } from "@lifesign/client";
import { projectName } from "@lifesign/format";
import { Link, useRoute } from "../app/route.js";
import { type Listing, listAll } from "../live/list-all.js";
import { type Freshness, type Load, usePolled } from "../live/use-polled.js";
import { Icon } from "../parts/icon.js";
import { arrange, lives } from "./arrange.js";
import { NO_FILTERS, narrow, viewOf } from "./filters.js";
import { FirstSteps } from "./first-steps.js";
import { Group } from "./group.js";
import { Toolbar } from "./toolbar.js";

interface Props {
  sessions: readonly Session[];
  warnings: readonly string[];
  freshness: Freshness;
}

function Sessions({ sessions, freshness }: Omit<Props, "warnings">) {
  const { query } = useRoute();
  const narrowed = narrow(sessions, query);
  const shown = narrowed.filter((session) => viewOf(query)?.holds(session) ?? true);
  const { needed, projects } = arrange(shown);
  return (
    <>
      <h1 class="unseen">Sessions</h1>
      <Toolbar sessions={sessions} narrowed={narrowed} />
      {needed.length > 0 && (
        <Group
          title={freshness.stale ? "Needed you" : "Needs you"}
          urgent={!freshness.stale}
          families={needed}
          freshness={freshness}
        />
      )}
      {projects.map(([project, families], index) => (
        <Group
          key={project}
          title={projectName(project)}
          note={project}
          brief={projects[index + 1]?.[1].some(lives)}
          families={families}
          freshness={freshness}
        />
      ))}
      {shown.length === 0 && (
        <p class="no-match card" role="status">
          No session matches. <Link to={NO_FILTERS}>Clear the filters</Link>
        </p>
      )}
    </>
  );
}

export function ListPage({ sessions, warnings, freshness }: Props) {
  const all = useRoute().query.has("all");
  return (
    <>
      {sessions.length > 0 && <Sessions sessions={sessions} freshness={freshness} />}
      {sessions.length === 0 && !freshness.stale && <FirstSteps />}
      <div class="footnotes">
        {warnings.map((warning) => (
          <p key={warning} class="attention">
            <Icon name="alert" /> {warning}
          </p>
        ))}
        <p>
          <Link to={{ all: all ? "" : "1" }}>{all ? "Show recent sessions only" : "Show older sessions too"}</Link>
        </p>
      </div>
    </>
  );
}

/** Ended sessions never change, so they are polled far less often than live ones. */
const OLDER_EVERY_MS = 60_000;
const loadEnded: Load<Listing> = (client, signal) => listAll(client, { state: ["ended"], all: true }, signal);

export function ListWithOlder({ sessions, warnings, freshness }: Props) {
  const { data, error } = usePolled(loadEnded, OLDER_EVERY_MS);
  const recent = new Set(sessions.map(({ id }) => id));
  const older = data?.sessions.filter(({ id }) => !recent.has(id)) ?? [];
  const failure = error ? [`Older sessions could not be listed. ${error.message}`] : [];
  return (
    <ListPage
      sessions={[...sessions, ...older]}
      warnings={[...(data?.warnings ?? warnings), ...failure]}
      freshness={freshness}
    />
  );
}

import type { FigureList, Session } from "@lifesign/client";
import { groupRows } from "@lifesign/format";
import { useRef } from "preact/hooks";
import { InputNotice } from "../answer/input-notice.js";
import { Link, useRoute } from "../app/route.js";
import { type Freshness, type Load, usePolled } from "../live/use-polled.js";
import { Icon } from "../parts/icon.js";
import { isFiltering, NO_FILTERS } from "./filters.js";
import { FirstSteps } from "./first-steps.js";
import { ROOM } from "./fold.js";
import { Group } from "./group.js";
import { toListRows } from "./list-row.js";
import { Place } from "./place.js";
import { jobCount, Queues } from "./queues.js";
import { Rows } from "./rows.js";
import { Toolbar } from "./toolbar.js";
import { useClickGuard } from "./use-click-guard.js";
import { useKeptFocus } from "./use-kept-focus.js";
import type { Listing } from "./use-listing.js";
import { useSteady } from "./use-steady.js";

/** Measuring and counting take a while, so the figures are asked for apart from the rows, and only for a tab in view. */
const loadFigures: Load<FigureList | undefined> = async (client, signal) =>
  document.hidden ? undefined : client.figures({ signal });
const FIGURES_EVERY_MS = 4000;

interface Shown {
  listing: Listing;
  figures: FigureList["figures"];
}

function Groups({ listing: { rows, queues, filter, complete }, figures, freshness }: Shown & { freshness: Freshness }) {
  const { stale } = freshness;
  const all = useRoute().query.has("all");
  const { needed, places } = groupRows(toListRows(rows, figures));
  const room = all || isFiltering(filter) ? ROOM.matches : ROOM.project;
  const isAsked = needed.some(({ session }) => session.activity === "waiting");
  const shownQueues = queues.filter((queue) =>
    isFiltering(filter) ? rows.some((row) => row.queue === queue.name) : queue.paused || jobCount(queue) > 0,
  );
  return (
    <>
      {needed.length > 0 && (
        <Group title={stale ? "Needed you" : "Needs you"} urgent={!stale} aside={isAsked && <InputNotice />}>
          <Rows name="needed" rows={needed} room={filter.search ? ROOM.matches : ROOM.project} freshness={freshness} />
        </Group>
      )}
      {shownQueues.length > 0 && <Queues queues={shownQueues} stale={stale} />}
      {places.map((place) => (
        <Place key={place.path} place={place} room={room} freshness={freshness} />
      ))}
      {rows.length === 0 && complete && isFiltering(filter) && (
        <p class="no-match card" role="status">
          No session matches. <Link to={NO_FILTERS}>Clear the filters</Link>
        </p>
      )}
    </>
  );
}

interface Props {
  listing: Listing;
  /** The live and recent sessions, whatever the filter. */
  sessions: readonly Session[];
  freshness: Freshness;
}

export function ListPage({ listing: latest, sessions, freshness }: Props) {
  const all = useRoute().query.has("all");
  const area = useRef<HTMLDivElement>(null);
  const measured = usePolled(loadFigures, FIGURES_EVERY_MS, { onEvents: false });
  const figures = (!measured.freshness.stale && measured.data?.figures) || {};
  const shown = useSteady<Shown>({ listing: latest, figures }, area);
  const { rows, filter, capped, warnings } = shown.listing;
  const isEmpty = rows.length === 0 && !isFiltering(filter);
  useClickGuard(area);
  useKeptFocus();

  return (
    <div class="list" ref={area}>
      {warnings.length > 0 && (
        <ul class="warnings card" aria-label="Warnings">
          {warnings.map((warning) => (
            <li key={warning}>
              <Icon name="alert" /> {warning}
            </li>
          ))}
        </ul>
      )}
      {isEmpty && !freshness.stale && <FirstSteps />}
      {!isEmpty && (
        <>
          <h1 class="unseen">Sessions</h1>
          <Toolbar sessions={[...sessions, ...rows]} tallies={latest.tallies} />
        </>
      )}
      <Groups {...shown} freshness={freshness} />
      <p class="footnote">
        {capped &&
          (all ? "The oldest sessions are left out. A search reaches them. " : "More sessions ended in the last day. ")}
        <Link to={{ all: all ? "" : "1" }}>{all ? "Show recent sessions only" : "Show older sessions too"}</Link>
      </p>
    </div>
  );
}

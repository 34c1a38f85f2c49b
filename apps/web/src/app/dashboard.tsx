import { needsAttention, rowTitle } from "@lifesign/format";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Actions } from "../actions/actions.js";
import { ListPage } from "../list/list-page.js";
import { useListing } from "../list/use-listing.js";
import { everySession, loadOverview } from "../live/overview.js";
import { usePolled } from "../live/use-polled.js";
import { Icon } from "../parts/icon.js";
import { ProjectLogPage } from "../project/project-log-page.js";
import { SessionPage } from "../session/session-page.js";
import { useRoute } from "./route.js";
import { StaleBanner } from "./stale-banner.js";
import { Summary } from "./summary.js";
import { TopBar } from "./top-bar.js";
import { useTab } from "./use-tab.js";

/** Does what loading a page would: a session starts at its top, and the list has the focus where it was left. */
function useFocusOnArrival(ref: string | null) {
  const main = useRef<HTMLElement>(null);
  const left = useRef(ref);
  useLayoutEffect(() => {
    if (left.current === ref) return;
    const row = ref ? null : document.querySelector<HTMLElement>(`[data-id="${CSS.escape(left.current ?? "")}"] a`);
    left.current = ref;
    (row ?? main.current)?.focus({ preventScroll: !row });
    if (!row) scrollTo(0, 0);
  }, [ref]);
  return main;
}

export function Dashboard({ onRefused }: { onRefused: () => void }) {
  const { query } = useRoute();
  const { data, error, freshness } = usePolled(loadOverview);
  const ref = query.get("session") || null;
  const logged = query.get("log") || null;
  // Kept current on a session's page too, so that the way back finds its row at once.
  const listing = useListing(data);
  const sessions = everySession(data?.rows ?? []);
  const opened = sessions.find(({ id }) => id === ref);
  const main = useFocusOnArrival(ref ?? logged);
  const live = data && !freshness.stale;

  useTab({
    subject: opened ? rowTitle(opened) : (ref ?? undefined),
    needed: sessions.filter(needsAttention).length,
    stale: freshness.stale,
  });
  useLayoutEffect(() => {
    if (error?.status === 401) onRefused();
  }, [error, onRefused]);

  return (
    <Actions>
      <div class="pinned">
        <TopBar>
          {live && <Summary sessions={sessions} />}
          <span class={`connection ${live ? "live" : error ? "bad" : "quiet"}`} role="status">
            <Icon name={live ? "dot" : "dashed"} />
            <span class="word">{live ? "Connected" : data ? "Stale" : "Connecting"}</span>
          </span>
        </TopBar>
        {error && <StaleBanner error={error} asOf={data && freshness.asOf} />}
      </div>
      <main ref={main} tabIndex={-1} class={ref || logged ? "roomy" : undefined}>
        {ref ? (
          <SessionPage key={ref} sessionRef={ref} others={sessions} overview={freshness} />
        ) : logged ? (
          <ProjectLogPage key={logged} project={logged} stale={freshness.stale} />
        ) : (
          listing && <ListPage listing={listing} sessions={sessions} freshness={freshness} />
        )}
      </main>
    </Actions>
  );
}

import type { Session } from "@lifesign/client";
import { formatSize } from "@lifesign/format";
import { useMemo, useState } from "preact/hooks";
import { useRoute } from "../app/route.js";
import { useDaemon } from "../live/daemon.js";
import { useTask } from "../live/use-task.js";
import { Icon } from "../parts/icon.js";
import { SearchBox } from "../parts/search-box.js";
import { count } from "../words/text.js";
import { downloadLog } from "./download.js";
import type { LogPhase } from "./log-feed.js";
import { LogGap } from "./log-gap.js";
import { LogLine } from "./log-line.js";
import { LogView } from "./log-view.js";
import { useLog } from "./use-log.js";
import { useSearch } from "./use-search.js";

const PHASES: Record<LogPhase, string> = {
  loading: "Loading…",
  live: "Streaming",
  dropped: "Stale: newer output may be missing",
  complete: "End of output",
  incomplete: "Some output may be missing:",
  failed: "The log could not be read.",
};

export function LogPanel({ session, stale }: { session: Session; stale: boolean }) {
  const { client } = useDaemon();
  const { query, amend } = useRoute();
  const text = query.get("find") ?? "";
  const { feed, rows } = useLog(session.id, session.nomad !== null);
  const { pattern, matches, index, current, step, leave } = useSearch(rows, text);
  const [following, setFollowing] = useState(true);
  const [onlyMatches, setOnlyMatches] = useState(false);
  const download = useTask();
  const lines = useMemo(() => rows.reduce((sum, { item }) => sum + Number(item.type === "line"), 0), [rows]);

  const follow = (on: boolean) => {
    setFollowing(on);
    if (on) leave();
  };
  const goToMatch = (backwards: boolean) => {
    if (matches.length > 0) setFollowing(false);
    step(backwards ? -1 : 1);
  };
  const cutOff = session.nomad !== null && session.state === "unknown";
  const phase = (stale || cutOff) && feed.phase === "live" ? "dropped" : feed.phase;
  const extent = [
    feed.buffer.truncated ? `The latest ${count(lines, "line")}; the download has more` : count(lines, "line"),
    session.droppedBytes && `${formatSize(session.droppedBytes)} dropped`,
  ];

  return (
    <section class="log card" aria-label="Log">
      <div class="log-bar">
        <SearchBox label="Search the log" value={text} onChange={(find) => amend({ find })} onEnter={goToMatch} />
        {text && (
          <div class="log-matches">
            <output>{current ? `${index + 1} of ${matches.length}` : count(matches.length, "matching line")}</output>
            <button type="button" class="button plain" aria-label="Previous match" onClick={() => goToMatch(true)}>
              <Icon name="up" />
            </button>
            <button type="button" class="button plain" aria-label="Next match" onClick={() => goToMatch(false)}>
              <Icon name="down" />
            </button>
            <button
              type="button"
              class="button plain"
              aria-pressed={onlyMatches}
              onClick={() => setOnlyMatches(!onlyMatches)}
            >
              <Icon name="filter" /> Only matches
            </button>
          </div>
        )}
        <button type="button" class="button plain" aria-pressed={following} onClick={() => follow(!following)}>
          <Icon name="follow" /> Follow
        </button>
        <button
          type="button"
          class="button plain"
          aria-disabled={download.busy}
          onClick={() => download.run(() => downloadLog(client, session))}
        >
          <Icon name={download.busy ? "spinner" : "download"} /> Download
        </button>
      </div>
      {download.problem && (
        <p class="log-foot bad" role="alert">
          The log could not be downloaded. {download.problem}
        </p>
      )}
      <LogView rows={text && onlyMatches ? matches : rows} following={following} onFollow={follow} current={current}>
        {({ item }) =>
          item.type === "line" ? (
            <LogLine line={item} pattern={pattern} timed={!session.logFile} />
          ) : (
            <LogGap item={item} feed={feed} />
          )
        }
      </LogView>
      <p class="log-foot">
        <span>{phase !== "loading" && extent.filter(Boolean).join(" · ")}</span>{" "}
        <span class={["dropped", "incomplete", "failed"].includes(phase) ? "attention" : undefined}>
          {PHASES[phase]} {feed.problem}
        </span>
      </p>
    </section>
  );
}

import type { Session } from "@lifesign/client";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useDaemon } from "../live/daemon.js";
import { useTask } from "../live/use-task.js";
import { Icon } from "../parts/icon.js";
import { Problem } from "../parts/problem.js";
import { SearchBox } from "../parts/search-box.js";
import { formatTime } from "../words/text.js";
import { downloadLog } from "./download.js";
import { FollowButton } from "./follow-button.js";
import { LogFoot } from "./log-foot.js";
import { LogView } from "./log-view.js";
import { keyOf, offsetOf } from "./log-window.js";
import { MatchControls } from "./match-controls.js";
import { useLog } from "./use-log.js";
import { useLogRows } from "./use-log-rows.js";
import { useLogSearch } from "./use-log-search.js";
import { useSearchText } from "./use-search-text.js";

interface Props {
  session: Session;
  stale: boolean;
  /** Shows the conversation of the session's agent, and not its output. */
  conversation?: boolean;
  /** What goes below the lines. */
  children?: ComponentChildren;
}

export function LogPanel({ session, stale, conversation = false, children }: Props) {
  const { id, nomad, droppedBytes } = session;
  const { client } = useDaemon();
  const { typed, setTyped, find, pattern } = useSearchText();
  const [onlyMatches, setOnlyMatches] = useState(false);
  const filter = onlyMatches ? find : undefined;
  const feed = useLog({ id, conversation, find: filter, copied: nomad !== null });
  const { state } = feed;
  const search = useLogSearch({ id, conversation, find }, state.replacedAt);
  const match = search?.match;
  const { elements, target } = useLogRows(session, state, { conversation, pattern, current: match?.line });
  const [share, setShare] = useState(1);
  const [seenReplacement, setSeenReplacement] = useState<number>();
  const download = useTask();

  useEffect(() => {
    if (match) feed.goTo({ offset: offsetOf(match.line), key: keyOf(match.line) });
  }, [feed, match]);

  const follow = (following: boolean) => feed.setFollowing(following);
  const label = conversation ? "Conversation" : "Log";
  const nothing = filter ? "No line matches." : conversation ? "Nothing has been said." : "No output.";
  return (
    <section class={conversation ? "log card conversation" : "log card dark"} aria-label={label}>
      <div class="log-bar">
        <SearchBox
          label={`Search the ${label.toLowerCase()}`}
          value={typed}
          onChange={setTyped}
          onEnter={(backwards) => typed === find && search?.step(backwards)}
        />
        {search && <MatchControls search={search} onlyMatches={onlyMatches} onOnlyMatches={setOnlyMatches} />}
        <button type="button" class="button plain" onClick={() => feed.goTo({ offset: 0 })}>
          <Icon name="first" /> <span class="log-label">Start</span>
        </button>
        <FollowButton following={state.following} onFollow={follow} />
        {/* The download of an agent that runs as a job is that job's output. */}
        {!(conversation && session.kind === "job") && (
          <button
            type="button"
            class="button plain"
            aria-disabled={download.busy}
            onClick={() => download.run(() => downloadLog(client, session))}
          >
            <Icon name={download.busy ? "spinner" : "download"} /> <span class="log-label">Download</span>
          </button>
        )}
      </div>
      {download.problem && (
        <Problem onDismiss={download.dismiss}>The log could not be downloaded. {download.problem}</Problem>
      )}
      {state.replacedAt && state.replacedAt !== seenReplacement && (
        <Problem tone="attention" onDismiss={() => setSeenReplacement(state.replacedAt)}>
          The file was found replaced or deleted at {formatTime(state.replacedAt, Date.now())}. Its old lines are gone.
        </Problem>
      )}
      <LogView
        label={conversation ? "Messages" : "Output"}
        empty={elements.length === 0 && (state.problem ?? (state.after !== "loading" && nothing))}
        following={state.following}
        onFollow={follow}
        hasMore={state.after === "unread"}
        target={target}
        onNear={(side, selecting) => feed.extend(side, selecting)}
        onMove={setShare}
        onHome={() => feed.goTo({ offset: 0 })}
      >
        {elements}
      </LogView>
      {children}
      <LogFoot
        state={state}
        stale={stale || (nomad !== null && session.state === "unknown")}
        noun={filter ? "matching line" : "line"}
        droppedBytes={conversation ? null : droppedBytes}
        share={share}
        onSeek={(offset) => (offset === undefined ? follow(true) : feed.goTo({ offset }))}
      />
    </section>
  );
}

import type { LogItem } from "@lifesign/client";
import { formatSize } from "@lifesign/format";
import { useTask } from "../live/use-task.js";
import { Icon } from "../parts/icon.js";
import type { LogFeed } from "./log-feed.js";

/** Output that is missing here: dropped for good, or skipped by the live stream and still on disk. */
export function LogGap({ item, feed }: { item: Exclude<LogItem, { type: "line" }>; feed: LogFeed }) {
  const { run, busy, problem } = useTask();
  return (
    <p class="log-gap attention">
      <Icon name="alert" />
      {formatSize(item.bytes)} of output {item.type === "gap" ? "was dropped here" : "was skipped to keep up"}
      {item.type === "skipped" && (
        <button type="button" class="button" aria-disabled={busy} onClick={() => run(() => feed.fill(item))}>
          {busy ? "Loading…" : "Load more of it"}
        </button>
      )}
      {problem && <span role="alert">{problem}</span>}
    </p>
  );
}

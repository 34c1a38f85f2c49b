import { formatSize } from "@lifesign/format";
import { useState } from "preact/hooks";
import { count } from "../words/text.js";
import type { LogState } from "./log-feed.js";

const STEPS = 1000;

const ENDINGS: Record<LogState["after"], string> = {
  loading: "Loading…",
  unread: "More follows",
  live: "Streaming",
  dropped: "Stale: newer output may be missing",
  complete: "End of output",
  incomplete: "Some output may be missing:",
};

interface Props {
  state: LogState;
  /** The session's page is out of date, or its log cannot be brought up to date. */
  stale: boolean;
  noun: string;
  droppedBytes: number | null;
  /** How far through the window's rows the view is, from 0 to 1. */
  share: number;
  /** Gets an offset, or undefined for the log's end. */
  onSeek: (offset: number | undefined) => void;
}

/** Says how much of the log is in the page and whether more can come, with a slider that reaches the rest. */
export function LogFoot({ state, stale, noun, droppedBytes, share, onSeek }: Props) {
  const { window, size, problem, doubt } = state;
  const [dragged, setDragged] = useState<number>();
  const after = stale && state.after === "live" ? "dropped" : state.after;
  const isPart = window.start > 0 || after === "unread";
  const lines = count(window.rows.filter(({ type }) => type === "line").length, noun);
  const extent = [
    isPart ? `Showing ${lines} from a log of ${formatSize(size)}` : lines,
    droppedBytes && `${formatSize(droppedBytes)} dropped`,
  ];
  const step = dragged ?? Math.round((STEPS * (window.start + share * (window.cursor - window.start))) / size);
  const seek = (slider: HTMLInputElement) => {
    onSeek(slider.valueAsNumber === STEPS ? undefined : Math.floor((size * slider.valueAsNumber) / STEPS));
    // For the keyboard it keeps its own value, or a small step would be rounded back to where the view is.
    if (!slider.matches(":focus-visible")) setDragged(undefined);
  };

  return (
    <div class="log-foot">
      <span>{after !== "loading" && extent.filter(Boolean).join(" · ")}</span>{" "}
      {isPart && (
        <input
          type="range"
          aria-label="Place in the log"
          aria-valuetext={`${Math.round((100 * step) / STEPS)}%`}
          max={STEPS}
          value={step}
          onInput={({ currentTarget }) => setDragged(currentTarget.valueAsNumber)}
          onChange={({ currentTarget }) => seek(currentTarget)}
          onBlur={() => setDragged(undefined)}
        />
      )}
      <span class={problem || after === "dropped" || after === "incomplete" ? "attention" : undefined}>
        {problem
          ? `It could not be read. ${window.rows.length > 0 ? problem : ""}`
          : `${ENDINGS[after]} ${doubt ?? ""}`}
      </span>
    </div>
  );
}

import type { Line } from "./log-window.js";
import { toSegments } from "./segments.js";

/** What the daemon puts at the end of a clipped line. */
const CLIP_MARK = "… [clipped]";

function paint(text: string, pattern: RegExp | undefined) {
  if (!pattern && !text.includes("\x1b")) return text;
  return toSegments(text, pattern).map(({ text, classes, style, marked }, index) =>
    marked ? (
      <mark key={index}>{text}</mark>
    ) : (
      <span key={index} class={classes} style={style}>
        {text}
      </span>
    ),
  );
}

interface Props {
  line: Pick<Line, "text" | "clipped" | "excerpt">;
  /** The search, whose matches are marked. */
  pattern: RegExp | undefined;
}

export function LineText({ line: { text, clipped, excerpt }, pattern }: Props) {
  return (
    <span class="log-text">
      {/* A row that is empty would have no height, and be left out of a copy. */}
      {text ? paint(clipped ? text.slice(0, -CLIP_MARK.length) : text, pattern) : <br />}
      {clipped && <em class="log-clip">… clipped; the download has all of it</em>}
      {excerpt && <span class="log-excerpt">…{paint(excerpt, pattern)}…</span>}
    </span>
  );
}

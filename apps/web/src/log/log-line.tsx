import type { LogItem } from "@lifesign/client";
import { useMemo } from "preact/hooks";
import { toSegments } from "./segments.js";

type Line = Extract<LogItem, { type: "line" }>;

interface Props {
  line: Line;
  pattern: RegExp | undefined;
  /** False for a tracked file, whose lines all have the time of its last change. */
  timed: boolean;
}

export function LogLine({ line, pattern, timed }: Props) {
  return useMemo(() => {
    const date = new Date(line.time);
    return (
      <div class={`log-line ${line.stream}`}>
        {timed ? (
          <time title={`${date.toLocaleString()}, ${line.stream}`}>{date.toTimeString().slice(0, 8)}</time>
        ) : (
          <time />
        )}
        <span class="log-text">
          {toSegments(line.text, pattern).map(({ text, classes, style, marked }, index) =>
            marked ? (
              <mark key={index}>{text}</mark>
            ) : (
              <span key={index} class={classes} style={style}>
                {text}
              </span>
            ),
          )}
          {line.clipped && <em class="quiet"> … clipped; the download has all of it</em>}
        </span>
      </div>
    );
  }, [line, pattern, timed]);
}

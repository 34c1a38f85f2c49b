import { formatSize } from "@lifesign/format";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { Icon } from "../parts/icon.js";
import { LineText } from "./line-text.js";
import type { Line } from "./log-window.js";

export interface LineProps {
  line: Line;
  pattern: RegExp | undefined;
  /** It is the selected match. */
  current?: boolean;
}

interface Props extends LineProps {
  /** False for a tracked file, whose lines all have the time of its last change. */
  timed: boolean;
  /** What goes before the text, which may depend only on the line and the pattern. */
  children?: ComponentChildren;
}

export function LogLine({ line, pattern, current, timed, children }: Props) {
  return useMemo(() => {
    const date = new Date(line.time);
    return (
      <div class={`log-line ${line.stream}${current ? " current" : ""}`}>
        {timed && <time title={`${date.toLocaleString()}, ${line.stream}`}>{date.toTimeString().slice(0, 8)}</time>}
        {children}
        <LineText line={line} pattern={pattern} />
      </div>
    );
  }, [line, pattern, current, timed]);
}

/** Output that the log did not keep. `of` names its job. */
export function LogGap({ bytes, of }: { bytes: number; of?: string }) {
  return (
    <p class="log-gap attention">
      <Icon name="alert" />
      {formatSize(bytes)} of output {of && `of ${of} `}was dropped here
    </p>
  );
}

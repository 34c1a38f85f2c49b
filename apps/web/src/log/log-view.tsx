import type { ComponentChild } from "preact";
import { useCallback, useLayoutEffect, useRef } from "preact/hooks";
import type { LogRow } from "./log-buffer.js";
import { useVirtualizer } from "./use-virtualizer.js";

/** The height of a line that does not wrap, as in the style sheet. */
const LINE_PX = 20;

interface Props {
  rows: readonly LogRow[];
  following: boolean;
  onFollow: (following: boolean) => void;
  /** The row to bring into view. */
  current: LogRow | undefined;
  children: (row: LogRow) => ComponentChild;
}

/** Draws only the rows in view. Scrolling up stops following, and scrolling to the end takes it up again. */
export function LogView({ rows, following, onFollow, current, children }: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const last = useRef({ top: 0, height: 0 });
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => rows[index]?.key ?? index, [rows]),
    estimateSize: () => LINE_PX,
    overscan: 12,
    paddingStart: 6,
    paddingEnd: 6,
    anchorTo: "end",
  });

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!following || !element) return;
    element.scrollTop = element.scrollHeight;
    last.current = { top: element.scrollTop, height: element.scrollHeight };
  });

  // This does not run when rows are added, which would scroll the view back to the match.
  useLayoutEffect(() => {
    if (current) virtualizer.scrollToIndex(rows.indexOf(current), { align: "center" });
  }, [current]);

  const onScroll = ({ currentTarget }: { currentTarget: HTMLElement }) => {
    const { scrollTop: top, scrollHeight: height, clientHeight } = currentTarget;
    const atEnd = height - top - clientHeight < LINE_PX / 2;
    if (following && !atEnd && top < last.current.top && height >= last.current.height) onFollow(false);
    if (!following && !current && atEnd && top > last.current.top) onFollow(true);
    last.current = { top, height };
  };

  return (
    <div
      ref={scroller}
      class="log-view"
      role="log"
      aria-label="Output"
      aria-live="off"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
      tabIndex={0}
      onScroll={onScroll}
    >
      <div class="log-rows" style={{ height: `${virtualizer.getTotalSize()}px` }}>
        {virtualizer.getVirtualItems().map(({ key, index, start }) => {
          const row = rows[index];
          return (
            <div
              key={key}
              ref={virtualizer.measureElement}
              data-index={index}
              class={row === current ? "log-row current" : "log-row"}
              style={{ top: `${start}px` }}
            >
              {row && children(row)}
            </div>
          );
        })}
      </div>
    </div>
  );
}

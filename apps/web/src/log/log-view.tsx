import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

/** Within this distance of the end, the view counts as being there. */
const END_PX = 30;
/** More rows are asked for when the view comes this close to the last that it has. */
const EDGE_PX = 1500;

interface Props {
  label: string;
  /** One element for each row. It must keep its identity while the rows stay the same. */
  children: ComponentChildren;
  /** Shown in place of the rows while there are none. */
  empty?: ComponentChildren;
  following: boolean;
  onFollow: (following: boolean) => void;
  /** The log goes on after the last row, so scrolling there does not reach its end. */
  hasMore?: boolean;
  /** The row to bring into view, each time that this is a new object. */
  target?: { index: number; align: "top" | "middle" };
  /** The view is close to one side of its rows. `selecting` is true while some of them are selected. */
  onNear?: (side: "earlier" | "later", selecting: boolean) => void;
  /** Gets how far through the rows the view is, from 0 to 1. */
  onMove?: (share: number) => void;
  onHome?: () => void;
}

const rowsOf = (view: HTMLElement) => [...view.children] as HTMLElement[];

function isSelecting(view: HTMLElement): boolean {
  const selection = getSelection();
  return selection !== null && !selection.isCollapsed && selection.containsNode(view, true);
}

/** The first row in sight, and how far below the view's top it is. */
function anchorOf(view: HTMLElement) {
  const row = rowsOf(view).find(({ offsetTop, offsetHeight }) => offsetTop + offsetHeight > view.scrollTop);
  return row && { row, distance: row.offsetTop - view.scrollTop };
}

/** Scrolls rows that come and go at both ends. Scrolling up stops following, and reaching the end takes it up again. */
export function LogView({
  label,
  children,
  empty,
  following,
  onFollow,
  hasMore,
  target,
  onNear,
  onMove,
  onHome,
}: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  /** Where the view was last put or seen, which tells the person's scrolling from this component's own. */
  const lastTop = useRef(0);
  // This is measured before the rows change, so that those in sight can be kept still.
  const anchor = useMemo(() => (scroller.current && !following ? anchorOf(scroller.current) : undefined), [children]);

  const scrollTo = (view: HTMLElement, top: number) => {
    view.scrollTop = top;
    lastTop.current = view.scrollTop;
  };
  const askForMore = (view: HTMLElement) => {
    const { scrollTop, scrollHeight, clientHeight } = view;
    if (scrollTop < (following ? 1 : EDGE_PX)) onNear?.("earlier", isSelecting(view));
    if (scrollHeight - scrollTop - clientHeight < EDGE_PX) onNear?.("later", isSelecting(view));
    onMove?.(scrollTop / Math.max(scrollHeight - clientHeight, 1));
  };

  useLayoutEffect(() => {
    const view = scroller.current;
    const top = anchor?.row.isConnected ? anchor.row.offsetTop - anchor.distance : undefined;
    // Setting the position, even to what it is, would end a smooth scroll.
    if (view && top !== undefined && Math.abs(top - view.scrollTop) >= 1) scrollTo(view, top);
  }, [anchor]);

  useLayoutEffect(() => {
    const view = scroller.current;
    const row = view && target && rowsOf(view)[target.index];
    if (!view || !row) return;
    // A long line may be taller than the view, so it is its match that goes to the middle.
    const { offsetTop } = row.querySelector("mark") ?? row;
    scrollTo(view, target.align === "top" ? row.offsetTop - END_PX : offsetTop - view.clientHeight / 2);
  }, [target]);

  useLayoutEffect(() => {
    const view = scroller.current;
    if (!view || !following) return;
    if (isSelecting(view)) getSelection()?.removeAllRanges();
    scrollTo(view, view.scrollHeight);
  }, [following]);

  useLayoutEffect(() => {
    const view = scroller.current;
    if (!view) return;
    // The event for a scroll comes a frame later, and new rows must not undo that scroll meanwhile.
    const hasLeft = view.scrollTop < Math.min(lastTop.current, view.scrollHeight - view.clientHeight) - END_PX;
    if (following && (hasLeft || isSelecting(view))) onFollow(false);
    else if (following) scrollTo(view, view.scrollHeight);
    askForMore(view);
  });

  const follow = () => onFollow(true);

  const onScroll = ({ currentTarget: view }: { currentTarget: HTMLElement }) => {
    const { scrollTop, scrollHeight, clientHeight } = view;
    const distance = scrollHeight - scrollTop - clientHeight;
    if (following && distance > 1 && scrollTop < lastTop.current) onFollow(false);
    if (!following && !hasMore && distance < END_PX && scrollTop > lastTop.current && !isSelecting(view)) follow();
    lastTop.current = scrollTop;
    askForMore(view);
  };

  const onKeyDown = (event: KeyboardEvent) => {
    const go = event.key === "End" ? follow : event.key === "Home" ? onHome : undefined;
    if (!go || event.shiftKey) return;
    event.preventDefault();
    go();
  };

  return (
    <div class="log-frame">
      <div
        ref={scroller}
        class="log-view"
        role="log"
        aria-label={label}
        aria-live="off"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
        onScroll={onScroll}
        onKeyDown={onKeyDown}
      >
        {children}
      </div>
      {empty && <p class="log-empty">{empty}</p>}
    </div>
  );
}

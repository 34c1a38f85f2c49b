import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** How long the list stands still after the pointer moved over a row or pressed something in it. */
const AFTER_USE_MS = 1000;
/** The longest that it stands still, as under a pointer that rests on a button. It is below the age of stale data. */
const LONGEST_MS = 8000;

const controlAt = ({ target }: Event) => (target as Element).closest("button, input, .port");

/**
 * Gives `latest`, except while a pointer in `area` is about to act: then it gives what was shown when the pointer came,
 * so that no row moves under it.
 */
export function useSteady<T>(latest: T, area: RefObject<HTMLElement | null>): T {
  const shown = useRef(latest);
  const heldSince = useRef<number>(undefined);
  const [, render] = useState({});

  useLayoutEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    let timer: number | undefined;
    /** Whoever has pressed a button wants to see the result, so resting on that one holds nothing. */
    let pressed: Element | null = null;

    const release = () => {
      clearTimeout(timer);
      if (heldSince.current !== undefined) render({});
      heldSince.current = undefined;
    };
    const hold = (ms: number) => {
      heldSince.current ??= performance.now();
      clearTimeout(timer);
      timer = setTimeout(release, Math.min(ms, heldSince.current + LONGEST_MS - performance.now()));
    };
    const onMove = (event: PointerEvent) => {
      const control = controlAt(event);
      if (control && control === pressed) return;
      pressed = null;
      if ((event.target as Element).closest(".group")) hold(control ? LONGEST_MS : AFTER_USE_MS);
      else release();
    };
    const onPress = (event: PointerEvent) => {
      if (!(event.target as Element).closest(".group")) return release();
      pressed = controlAt(event);
      heldSince.current = undefined;
      hold(AFTER_USE_MS);
    };
    area.current?.addEventListener("pointermove", onMove, { signal });
    area.current?.addEventListener("pointerdown", onPress, { signal });
    // A finger leaves after each tap, and may be about to tap again.
    area.current?.addEventListener("pointerleave", ({ pointerType }) => pointerType === "touch" || release(), {
      signal,
    });
    for (const type of ["keydown", "popstate", "blur"]) addEventListener(type, release, { signal });
    return () => {
      listening.abort();
      clearTimeout(timer);
    };
  }, [area]);

  if (heldSince.current === undefined) shown.current = latest;
  return shown.current;
}

import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** Nobody can see that a row has moved, and decide to click the new one, within this time. */
const REACTION_MS = 600;
/** A hand that rests on a mouse still moves it this far. */
const JITTER_PX = 4;

interface Pointer {
  x: number;
  y: number;
  rowId: string | undefined;
  /** When another row came under it. */
  shiftedAt?: number;
}

const rowIdAt = (x: number, y: number) =>
  document.elementFromPoint(x, y)?.closest<HTMLElement>("[data-id]")?.dataset.id;

/** Ignores a click in `area` on a row that has only just moved under the pointer, since it was meant for another. */
export function useClickGuard(area: RefObject<HTMLElement | null>): void {
  const pointer = useRef<Pointer>(undefined);

  useLayoutEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    const note = (x: number, y: number) => {
      pointer.current = { x, y, rowId: rowIdAt(x, y) };
    };
    const onPointer = ({ clientX: x, clientY: y }: PointerEvent) => {
      if (!pointer.current || Math.hypot(x - pointer.current.x, y - pointer.current.y) > JITTER_PX) note(x, y);
    };
    const onClick = (event: MouseEvent) => {
      const shiftedAt = pointer.current?.shiftedAt;
      // A click that a key made has no count.
      if (event.detail === 0 || shiftedAt === undefined || event.timeStamp - shiftedAt > REACTION_MS) return;
      event.preventDefault();
      event.stopPropagation();
    };
    addEventListener("pointermove", onPointer, options);
    addEventListener("pointerdown", onPointer, options);
    addEventListener("scroll", () => pointer.current && note(pointer.current.x, pointer.current.y), options);
    area.current?.addEventListener("click", onClick, options);
    return () => listening.abort();
  }, [area]);

  useLayoutEffect(() => {
    if (!pointer.current) return;
    const { x, y, rowId: before } = pointer.current;
    const rowId = rowIdAt(x, y);
    if (rowId !== before) pointer.current = { x, y, rowId, shiftedAt: rowId ? performance.now() : undefined };
  });
}

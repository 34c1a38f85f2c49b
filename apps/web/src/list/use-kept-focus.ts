import { useLayoutEffect } from "preact/hooks";

const ROW = ".row, .queue";

/** Where the focus was, in terms that outlast its element. */
interface Place {
  element: HTMLElement;
  rowId: string | undefined;
  /** The rows after it, and then those before it, nearest first. */
  neighbourIds: (string | undefined)[];
  /** Focus that came from a click must not scroll the page when it is put back. */
  byKeyboard: boolean;
}

const allRows = () => [...document.querySelectorAll<HTMLElement>(ROW)];

function placeOf(element: HTMLElement): Place | undefined {
  const row = element.closest<HTMLElement>(ROW);
  if (!row) return undefined;
  const ids = allRows().map(({ dataset }) => dataset.id);
  const at = ids.indexOf(row.dataset.id);
  const neighbourIds = [...ids.slice(at + 1), ...ids.slice(0, at).reverse()];
  return { element, rowId: row.dataset.id, neighbourIds, byKeyboard: element.matches(":focus-visible") };
}

/** The same button in the row or in its next attempt's, or else that row's link, or else a neighbour's. */
function standIn({ element, rowId, neighbourIds }: Place): HTMLElement | null {
  if (element.isConnected) return element;
  const rows = new Map(allRows().map((row) => [row.dataset.id, row]));
  const own = rows.get(rowId) ?? [...rows.values()].find(({ dataset }) => dataset.replaces === rowId);
  const row = own ?? rows.get(neighbourIds.find((id) => rows.has(id)));
  return (
    own?.querySelector(`[data-action="${element.dataset.action}"]`) ??
    row?.querySelector("a") ??
    document.querySelector("main")
  );
}

/** Puts the focus back when the row or the button that has it moves or goes, which makes a browser drop it. */
export function useKeptFocus(): void {
  useLayoutEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    let place: Place | undefined;
    // A dialog only borrows the focus.
    const isInDialog = ({ target }: Event) => (target as Element).closest("dialog") !== null;
    const onFocus = (event: FocusEvent) => {
      if (!isInDialog(event)) place = placeOf(event.target as HTMLElement);
    };
    const onPress = (event: PointerEvent) => {
      if (!isInDialog(event) && !place?.element.contains(event.target as Node)) place = undefined;
    };
    const changes = new MutationObserver(() => {
      if (place && document.activeElement === document.body)
        standIn(place)?.focus({ preventScroll: !place.byKeyboard });
    });
    addEventListener("focusin", onFocus, { signal });
    addEventListener("pointerdown", onPress, { signal });
    changes.observe(document.body, { childList: true, subtree: true });
    return () => {
      listening.abort();
      changes.disconnect();
    };
  }, []);
}

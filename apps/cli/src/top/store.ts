import { entriesOf, indexOfSession } from "./entries.js";
import { chosenSession, listHeight, type TopState } from "./state.js";

const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value));

/** Holds the state, and keeps the choice on the same session and on the screen while the list changes around it. */
export class Store {
  readonly #listeners = new Set<(before: TopState) => void>();
  state: TopState;

  constructor(size: Pick<TopState, "columns" | "rows">) {
    this.state = {
      ...size,
      sessions: [],
      listedAt: 0,
      failure: null,
      warnings: [],
      view: "all",
      search: "",
      entries: [],
      chosen: 0,
      firstShown: 0,
      zoomed: false,
      preview: null,
      measured: null,
      mode: { type: "list" },
      notice: null,
    };
  }

  readonly subscribe = (listener: (before: TopState) => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  update(changes: Partial<TopState>): void {
    const before = this.state;
    const next = { ...before, ...changes };
    const isRefiltered = next.view !== before.view || next.search !== before.search;
    if (isRefiltered || next.sessions !== before.sessions) next.entries = entriesOf(next.sessions, next);
    if (isRefiltered) next.chosen = 0;
    else if (changes.chosen === undefined && next.entries !== before.entries) {
      const moved = indexOfSession(next.entries, chosenSession(before)?.id);
      if (moved >= 0) next.chosen = moved;
    }
    const height = listHeight(next);
    next.chosen = clamp(next.chosen, 0, next.entries.length - 1);
    next.firstShown = clamp(next.firstShown, next.chosen - height + 1, next.chosen);
    next.firstShown = clamp(next.firstShown, 0, next.entries.length - height);
    if (chosenSession(next)?.id !== chosenSession(before)?.id) Object.assign(next, { preview: null, measured: null });
    this.state = next;
    for (const listener of this.#listeners) listener(before);
  }
}

import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { Monitor, Session } from "@lifesign/monitor";
import { isForeseen, messageOfForeseen } from "./foreseen.js";
import { type PreviewSource, previewSourceOf } from "./preview-source.js";
import { chosenSession, type Preview, type TopState } from "./state.js";
import type { Store } from "./store.js";

/** A held arrow key passes over rows without reading each. */
const SETTLE_MS = 60;
/** The pause between looks doubles while nothing changes. Reading a pane runs programs, so it is rare unless its agent works. */
const PAUSE_MS = { least: 250, most: 1_000, mostForQuietPane: 30_000 };
/** A look is followed by a pause of at least this many times its length. */
const REST_FACTOR = 5;
const MEASURE_MS = { first: 600, later: 60_000 };

/** When this changes, the preview is read anew at once. */
function subjectOf(state: TopState): string {
  const session = chosenSession(state);
  return JSON.stringify([session?.id, session?.state, session?.activity, session?.askingToken, state.rows]);
}

/** Keeps the store's preview and measurements of the chosen session up to date. */
export class PreviewFeed {
  #current = new AbortController();

  constructor(
    private readonly monitor: Monitor,
    private readonly store: Store,
    private readonly onBug: (error: unknown) => void,
  ) {}

  /** Follows whichever session is chosen, until the returned function is called. */
  start(): () => void {
    const unsubscribe = this.store.subscribe((before) => {
      if (subjectOf(before) !== subjectOf(this.store.state)) this.#followChosen();
    });
    this.#followChosen();
    return () => {
      unsubscribe();
      this.#current.abort();
    };
  }

  #followChosen(): void {
    this.#current.abort();
    this.#current = new AbortController();
    const { signal } = this.#current;
    const session = chosenSession(this.store.state);
    if (!session) return;
    Promise.all([this.#followOutput(session, signal), this.#followUse(session, signal)]).catch((error) => {
      if (!signal.aborted) this.onBug(error);
    });
  }

  async #followOutput(session: Session, signal: AbortSignal): Promise<void> {
    let source: PreviewSource | undefined;
    let version: number | undefined;
    const look = async (): Promise<Preview | null> => {
      source ??= await previewSourceOf(this.monitor, session, this.store.state.rows);
      const latest = source.version?.();
      if (latest !== undefined && latest === version) return this.store.state.preview;
      const preview = await source.read();
      version = latest;
      return preview;
    };
    for (let pauseMs = SETTLE_MS; ; ) {
      await sleep(pauseMs, undefined, { signal });
      const began = performance.now();
      const preview = await look().catch((error): Preview => {
        source = version = undefined;
        return { lines: [messageOfForeseen(error)], label: "no output to show" };
      });
      signal.throwIfAborted();
      const hasChanged = !isDeepStrictEqual(preview, this.store.state.preview);
      if (hasChanged) this.store.update({ preview });
      const isQuietPane = !source?.version && session.activity !== "working";
      const most = isQuietPane ? PAUSE_MS.mostForQuietPane : PAUSE_MS.most;
      const wanted = hasChanged ? 0 : Math.min(most, 2 * pauseMs);
      pauseMs = Math.max(PAUSE_MS.least, wanted, REST_FACTOR * (performance.now() - began));
    }
  }

  async #followUse(session: Session, signal: AbortSignal): Promise<void> {
    const { monitor, store } = this;
    const measure = async () => {
      const resources = session.state === "ended" ? null : (await monitor.resources([session.id]))[session.id];
      const [counted = session] = session.agent ? await monitor.withTokenUsage([session]) : [];
      return { ...counted, resources };
    };
    for (let pauseMs = MEASURE_MS.first; ; pauseMs = MEASURE_MS.later) {
      await sleep(pauseMs, undefined, { signal });
      // The figures are an extra, and a store that cannot be read is reported by the list.
      const measured = await measure().catch((error) => {
        if (isForeseen(error)) return null;
        throw error;
      });
      signal.throwIfAborted();
      if (!isDeepStrictEqual(measured, store.state.measured)) store.update({ measured });
    }
  }
}

import { setTimeout as sleep } from "node:timers/promises";
import { matchesRow } from "@lifesign/format";
import type { Monitor, Session } from "@lifesign/monitor";
import { messageOfForeseen } from "./foreseen.js";
import type { TopState } from "./state.js";
import type { Store } from "./store.js";

/** How often to list when no event has come: for the ages, and for what changes without an event. */
const REFRESH_MS = 30_000;
/** How often to look for what gives no file event, such as a killed agent or a job that begins to read its terminal. */
const POLL_MS = 4_000;
/** No event comes while changes are not being recorded, or when one question follows another during a reply. */
const QUICK_REFRESH_MS = 2_000;
/** After a listing, the feed rests this long and three times as long as that took, so a busy queue cannot take a core. */
const LEAST_REST_MS = 150;
const REST_FACTOR = 3;

/** Keeps the store's sessions up to date. */
export class SessionFeed {
  #wake = new AbortController();
  #problems: readonly string[] = [];

  constructor(
    private readonly monitor: Monitor,
    private readonly store: Store,
    private readonly project: string | undefined,
  ) {}

  async list(): Promise<Pick<TopState, "sessions" | "warnings" | "listedAt" | "failure">> {
    const { monitor, project } = this;
    const { sessions, warnings } = await monitor.list({ project });
    const all = [...sessions, ...(await this.#matchesPastCap(sessions))];
    const allWarnings = [...new Set([...this.#problems, ...warnings])];
    return { sessions: all, warnings: allWarnings, listedAt: Date.now(), failure: null };
  }

  /** A listing has only the latest ended sessions, and a search or a view may want earlier ones. */
  async #matchesPastCap(listed: Session[]): Promise<Session[]> {
    const { view, search } = this.store.state;
    if (view === "needed" || view === "live" || (view !== "trouble" && search === "")) return [];
    const ids = new Set(listed.map(({ id }) => id));
    const where = (session: Session) => !ids.has(session.id) && matchesRow(session, { view, search });
    return (await this.monitor.list({ project: this.project, states: ["ended"], where })).sessions;
  }

  /** Lists again soon, though no event has come. */
  refresh(): void {
    this.#wake.abort();
  }

  /** `cursor` is that of the latest event before the first listing. */
  async follow(cursor: number, signal: AbortSignal): Promise<void> {
    const watch = await this.monitor.watch({ signal, pollMs: POLL_MS });
    for (let seen = cursor; !signal.aborted; ) {
      const { failure, mode } = this.store.state;
      const mayMissChange = watch.problems.length > 0 || failure !== null || mode.type === "reply";
      if (watch.cursor === seen)
        await watch.changed({ timeoutMs: mayMissChange ? QUICK_REFRESH_MS : REFRESH_MS, signal: this.#wake.signal });
      signal.throwIfAborted();
      this.#wake = new AbortController();
      this.#problems = watch.problems;
      seen = watch.cursor;
      const began = performance.now();
      this.store.update(await this.list().catch((error) => ({ failure: messageOfForeseen(error) })));
      await sleep(LEAST_REST_MS + REST_FACTOR * (performance.now() - began), undefined, { signal });
    }
  }
}

// A loop that looks after every change must not read ten thousand waiting jobs each time. It sets those aside, and the
// history tells it which of them to read again.
import type { EventRecord, SessionRecord } from "@lifesign/store";
import type { Parts } from "./parts.js";

export interface LiveReading {
  /** The live sessions that are in view, newest first. */
  records: SessionRecord[];
  /** Every live session was read, and none is set aside any more. */
  isWhole: boolean;
}

/** Counting takes longer the more sessions live, so a backlog of ten times this many is counted at every tenth read. */
const COUNTED_PER_READ = 200;

/** The live sessions, as one loop follows them. Set aside only a session whose every change that matters has an event. */
export class LiveSessions {
  #cursor = 0;
  #readsSinceCount = 0;
  #inView = new Set<string>();
  readonly #aside = new Set<string>();

  constructor(private readonly parts: Parts<"store">) {}

  get count(): number {
    return this.#inView.size + this.#aside.size;
  }

  get asideCount(): number {
    return this.#aside.size;
  }

  has(id: string): boolean {
    return this.#inView.has(id) || this.#aside.has(id);
  }

  isAside(id: string): boolean {
    return this.#aside.has(id);
  }

  setAside(id: string): void {
    if (this.#inView.delete(id)) this.#aside.add(id);
  }

  bringBack(id: string): void {
    if (this.#aside.delete(id)) this.#inView.add(id);
  }

  /** Brings the sessions that have new events into view, and gives those events. With none set aside it need not look. */
  catchUp(): EventRecord[] {
    const events = this.#aside.size > 0 ? this.parts.store.events.list({ after: this.#cursor }) : [];
    for (const { sessionId, cursor } of events) {
      this.#aside.delete(sessionId);
      this.#inView.add(sessionId);
      this.#cursor = cursor;
    }
    return events;
  }

  /** Call `catchUp` first. */
  read({ whole = false } = {}): LiveReading {
    const { sessions, events } = this.parts.store;
    // The cursor is taken before the rows, so that a change between the two is met again, and not missed.
    const latest = events.latestCursor();
    if (!whole && this.#aside.size > 0 && latest >= this.#cursor) {
      const records = sessions.list({ live: true, ids: [...this.#inView] });
      this.#inView = new Set(records.map(({ id }) => id));
      if (!this.#isMiscounted()) return { records, isWhole: false };
    }
    const records = sessions.list({ live: true });
    this.#cursor = latest;
    this.#aside.clear();
    this.#inView = new Set(records.map(({ id }) => id));
    return { records, isWhole: true };
  }

  /** A count that is off although nothing has happened means that a database with a longer history replaced this one. */
  #isMiscounted(): boolean {
    if (++this.#readsSinceCount * COUNTED_PER_READ < this.count) return false;
    this.#readsSinceCount = 0;
    const { sessions, events } = this.parts.store;
    return sessions.countLive() !== this.count && events.latestCursor() <= this.#cursor;
  }
}

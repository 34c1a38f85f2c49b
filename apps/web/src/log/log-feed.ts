import type { Client, LogPage, LogQuery } from "@lifesign/client";
import { keepTrying } from "../live/keep-trying.js";
import { EMPTY_WINDOW, keepFirst, keepLast, keyOf, type LogWindow, withEarlier, withLater } from "./log-window.js";

const PAGE_LINES = 400;
const END = Number.MAX_SAFE_INTEGER;
/** After this many lines, a stream is begun again at the log's end, in case it has fallen behind. */
const MOST_STREAMED = 6000;

/** Which log to read, and which of its lines. */
export interface LogSource {
  id: string;
  conversation?: boolean;
  find?: string;
  /** The log is a copy from Nomad, whose end need not be the end of the output. */
  copied?: boolean;
}

/** A place to scroll to: the row with this key, or else the first one after the offset. */
export interface Target {
  offset: number;
  key?: string;
}

export interface LogState {
  window: LogWindow;
  /** What comes after the window. `unread` is output that the log has already. */
  after: "loading" | "unread" | "live" | "dropped" | "complete" | "incomplete";
  /** The log's size, as far as it is known. */
  size: number;
  following: boolean;
  target?: Target;
  /** Why the latest request failed. It is tried again. */
  problem?: string;
  /** Why a copy from Nomad may lack output. */
  doubt?: string;
  /** When the log's file was found to be another one. */
  replacedAt?: number;
}

/** What a request is for: the whole window, what comes before it, or what comes after it. */
type Part = "whole" | "earlier" | "later";

/** Moves a window through a log, and streams into it while it is at the log's end. */
export class LogFeed {
  state: LogState = { window: EMPTY_WINDOW, after: "loading", size: 0, following: true };
  readonly #client: Client;
  readonly #source: LogSource;
  readonly #onChange: () => void;
  #fingerprint: string | undefined;
  #open = AbortSignal.abort();
  readonly #requests = new Map<Part, AbortController>();

  constructor(client: Client, source: LogSource, onChange: () => void) {
    this.#client = client;
    this.#source = source;
    this.#onChange = onChange;
  }

  /** Goes on from where it was, until the signal aborts. */
  open(signal: AbortSignal): void {
    this.#open = signal;
    signal.addEventListener("abort", () => this.#cancelAll());
    const { after, target } = this.state;
    if (after === "loading") this.#load(target);
    else if (after === "live" || after === "dropped") this.#stream();
  }

  setFollowing(following: boolean): void {
    this.#update({ following });
    if (following && (this.state.after === "unread" || this.#requests.has("whole"))) this.#load(undefined);
  }

  goTo(target: Target): void {
    const isHeld = !this.#requests.has("whole") && this.state.window.rows.some((row) => keyOf(row) === target.key);
    this.#update(isHeld || this.state.after === "loading" ? { following: false, target } : { following: false });
    if (!isHeld) this.#load(target);
  }

  /** Adds a page at one side. Unless `keepAll` is set, rows go from the other side to make room. */
  extend(side: "earlier" | "later", keepAll: boolean): void {
    const { window, after } = this.state;
    if (this.#requests.has("whole") || this.#requests.has(side)) return;
    if (side === "earlier" && window.start > 0) this.#request(side, (signal) => this.#addEarlier(keepAll, signal));
    if (side === "later" && after === "unread") this.#request(side, (signal) => this.#addLater(keepAll, signal));
  }

  /** Replaces the window with the lines around a target or, without one, with the last lines. */
  #load(target: Target | undefined): void {
    this.#cancelAll();
    this.#request("whole", async (signal) => {
      const earlier = await this.#page({ before: target?.offset ?? END }, signal);
      const later = target ? await this.#page({ cursor: earlier.cursor }, signal) : { ...earlier, items: [] };
      const window = withLater(withEarlier(EMPTY_WINDOW, earlier), later.items, later.cursor);
      this.#update({ window, target, after: later.more ? "unread" : "live" });
      if (!later.more) this.#stream();
    });
  }

  async #addEarlier(keepAll: boolean, signal: AbortSignal): Promise<void> {
    const before = this.state.window.start;
    const page = await this.#page({ before }, signal);
    // Rows that came meanwhile may have pushed the start on, and the page would then leave a hole.
    if (this.state.window.start !== before) return;
    const grown = withEarlier(this.state.window, page);
    const window = keepAll ? grown : keepFirst(grown);
    if (window === grown) return this.#update({ window });
    this.#cancel("later");
    this.#update({ window, after: "unread" });
  }

  async #addLater(keepAll: boolean, signal: AbortSignal): Promise<void> {
    const { items, cursor, more } = await this.#page({ cursor: this.state.window.cursor }, signal);
    const grown = withLater(this.state.window, items, cursor);
    this.#update({ window: keepAll ? grown : keepLast(grown), after: more ? "unread" : "live" });
    if (!more) this.#stream();
  }

  #stream(): void {
    const { id, conversation, find, copied } = this.#source;
    this.#request("later", async (signal) => {
      const batches = this.#client.followLog(
        id,
        { conversation, find, colour: true, cursor: this.state.window.cursor, fingerprint: this.#fingerprint },
        {
          signal,
          onConnection: ({ state }) =>
            state !== "connecting" &&
            this.#update({ after: state === "open" ? "live" : "dropped", problem: undefined }),
        },
      );
      let streamed = 0;
      for await (const items of batches) {
        const { window, following } = this.state;
        const cursor = Math.max(window.cursor, items.at(-1)?.cursor ?? 0);
        const grown = withLater(window, items, cursor);
        const kept = keepLast(grown);
        streamed += items.length;
        const isBehind = streamed > MOST_STREAMED || items.some(({ type }) => type === "skipped");
        const size = Math.max(this.state.size, cursor);
        if (following && isBehind) return this.#load(undefined);
        // The rows that the person is reading stay, and the rest is fetched when they scroll to it.
        if (!following && (isBehind || kept !== grown)) return this.#update({ after: "unread", size });
        this.#update({ window: kept, size });
      }
      const { incomplete } = copied ? await this.#page({ tail: 0 }, signal) : {};
      if (!signal.aborted) this.#update({ after: incomplete ? "incomplete" : "complete", doubt: incomplete });
    });
  }

  async #page(where: LogQuery, signal: AbortSignal): Promise<LogPage> {
    const { id, conversation, find } = this.#source;
    const query = { ...where, conversation, find, colour: true, limit: PAGE_LINES, fingerprint: this.#fingerprint };
    const page = await this.#client.log(id, query, { signal });
    signal.throwIfAborted();
    this.#fingerprint = page.fingerprint;
    this.#update({ size: page.end ?? page.cursor, problem: undefined });
    return page;
  }

  #request(part: Part, work: (signal: AbortSignal) => Promise<void>): void {
    if (this.#open.aborted) return;
    this.#cancel(part);
    const request = new AbortController();
    this.#requests.set(part, request);
    const { signal } = request;
    void keepTrying(
      () => work(signal),
      signal,
      ({ code, message }) =>
        code === "LOG_REPLACED" || code === "INVALID_CURSOR" ? this.#startOver() : this.#update({ problem: message }),
    ).then(() => {
      if (this.#requests.get(part) !== request) return;
      this.#requests.delete(part);
      this.#onChange();
    });
  }

  #startOver(): void {
    this.#fingerprint = undefined;
    this.#update({
      window: EMPTY_WINDOW,
      after: "loading",
      following: true,
      target: undefined,
      replacedAt: Date.now(),
    });
    this.#load(undefined);
  }

  #cancel(part: Part): void {
    this.#requests.get(part)?.abort();
    this.#requests.delete(part);
  }

  #cancelAll(): void {
    for (const part of this.#requests.keys()) this.#cancel(part);
  }

  #update(changes: Partial<LogState>): void {
    this.state = { ...this.state, ...changes };
    this.#onChange();
  }
}

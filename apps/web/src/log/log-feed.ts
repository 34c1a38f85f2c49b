import { ApiError, type Client, type LogItem } from "@lifesign/client";
import { LogBuffer } from "./log-buffer.js";

const TAIL = 100_000;
const PAGE = { colour: true, limit: 10_000 };
/** A job may write faster than pages arrive. The stream then takes over, and skips what it must. */
const MOST_PAGES = 40;
/** Output that the live stream skipped is fetched automatically, up to this many pages in all. */
const REFILL_PAGES = 12;

export type Skipped = Extract<LogItem, { type: "skipped" }>;
export type LogPhase = "loading" | "live" | "dropped" | "complete" | "incomplete" | "failed";

/** Fills a buffer with the end of a job's log, then with what follows. */
export class LogFeed {
  buffer = new LogBuffer();
  phase: LogPhase = "loading";
  problem: string | undefined;
  #cursor: number | undefined;
  #refillPages = REFILL_PAGES;

  constructor(
    private readonly client: Client,
    private readonly id: string,
    /** The log is a copy from Nomad, whose end need not be the end of the output. */
    private readonly copied: boolean,
    private readonly onChange: () => void,
  ) {}

  /** Goes on from where the last run stopped, until the output ends or the signal aborts. */
  async run(signal: AbortSignal): Promise<void> {
    if (this.phase === "complete") return;
    try {
      if (this.#cursor === undefined) await this.#loadTail(signal);
      await this.#follow(signal);
      const { incomplete } = this.copied ? await this.client.log(this.id, { tail: 0 }, { signal }) : {};
      if (!signal.aborted) this.#enter(incomplete ? "incomplete" : "complete", incomplete);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof ApiError)) throw error;
      // A tracked file may be emptied and written again. The next run then starts over.
      if (error.code === "INVALID_CURSOR") [this.buffer, this.#cursor] = [new LogBuffer(), undefined];
      this.#enter("failed", error.message);
    }
  }

  /** Fetches one page of what the stream skipped, and gives what is left of it. */
  async fill(skipped: Skipped, signal?: AbortSignal): Promise<Skipped | undefined> {
    const query = { ...PAGE, cursor: skipped.from, until: skipped.cursor };
    const { items, cursor, more } = await this.client.log(this.id, query, { signal });
    const rest = more ? { ...skipped, from: cursor, bytes: skipped.cursor - cursor } : undefined;
    this.buffer.replace(skipped, rest ? [...items, rest] : items);
    this.onChange();
    return rest;
  }

  async #loadTail(signal: AbortSignal): Promise<void> {
    let cursor: number | undefined;
    let received = 0;
    let fromStart = false;
    for (let pages = 0, more = true; more && pages < MOST_PAGES && received <= TAIL; pages++) {
      const where = cursor === undefined ? { tail: TAIL } : { cursor };
      const page = await this.client.log(this.id, { ...PAGE, ...where }, { signal });
      ({ cursor, more } = page);
      received += page.items.length;
      fromStart ||= page.items.some((item) => item.type === "line" && item.id === 0);
      this.buffer.append(page.items);
    }
    this.buffer.truncated ||= received >= TAIL && !fromStart;
    this.#cursor = cursor;
    this.#enter("live");
  }

  async #follow(signal: AbortSignal): Promise<void> {
    const batches = this.client.followLog(
      this.id,
      { colour: true, cursor: this.#cursor },
      { signal, onConnection: ({ state }) => this.#enter(state === "dropped" ? "dropped" : "live") },
    );
    for await (const items of batches) {
      this.buffer.append(items);
      this.#cursor = items.at(-1)?.cursor ?? this.#cursor;
      this.onChange();
      for (const item of items) if (item.type === "skipped") void this.#refill(item, signal);
    }
  }

  /** Runs beside the stream, so that the newest output never waits for older. */
  async #refill(skipped: Skipped, signal: AbortSignal): Promise<void> {
    try {
      let rest: Skipped | undefined = skipped;
      while (rest && this.#refillPages-- > 0) rest = await this.fill(rest, signal);
    } catch (error) {
      // The marker stays, and its button tries again.
      if (!signal.aborted && !(error instanceof ApiError)) throw error;
    }
  }

  #enter(phase: LogPhase, problem?: string): void {
    this.phase = phase;
    this.problem = problem;
    this.onChange();
  }
}

import type { Client, LogQuery } from "@lifesign/client";
import { keepTrying } from "../live/keep-trying.js";
import { pause } from "../live/pause.js";
import type { LogSource } from "./log-feed.js";
import { type Line, offsetOf } from "./log-window.js";

const RECOUNT_MS = 1000;

/** The selected match. Each step makes a new one, even if it leads to the same line. */
export interface Match {
  line: Line;
  /** Its place among the matches, from 1. */
  number: number;
}

/** The daemon's search of a whole log: how many lines match, and which of them is selected. The newest is at first. */
export class LogSearch {
  /** Undefined until the whole log has been searched. */
  count: number | undefined;
  match: Match | undefined;
  problem: string | undefined;
  readonly #client: Client;
  readonly #source: LogSource & { find: string };
  readonly #onChange: () => void;
  #open = AbortSignal.abort();
  #cursor: number | undefined;
  #finishedCount = 0;
  #last: Line | undefined;
  #steps: Promise<void> = Promise.resolve();

  constructor(client: Client, source: LogSource & { find: string }, onChange: () => void) {
    this.#client = client;
    this.#source = source;
    this.#onChange = onChange;
  }

  /** Searches what has not been searched, and then new output, until the signal aborts. */
  async open(signal: AbortSignal): Promise<void> {
    this.#open = signal;
    for (; !signal.aborted; await pause(RECOUNT_MS, signal)) await this.#attempt(() => this.#countOn(signal));
  }

  /** Selects the next match or the one before, and goes round at either end. Steps run in the order given. */
  step(backwards: boolean): void {
    this.#steps = this.#steps.then(() => this.#attempt(() => this.#step(backwards)));
  }

  async #countOn(signal: AbortSignal): Promise<void> {
    const { id, find, conversation } = this.#source;
    const found = await this.#client.searchLog(id, { find, conversation, cursor: this.#cursor }, { signal });
    if (found.cursor === this.#cursor) return;
    this.#finishedCount += found.count;
    this.count = this.#finishedCount + found.partialCount;
    this.#last = found.last ?? this.#last;
    if (this.#cursor === undefined) this.#selectLast();
    this.#cursor = found.cursor;
  }

  async #step(backwards: boolean): Promise<void> {
    if (!this.match) return this.#selectLast();
    const { line, number } = this.match;
    const offset = offsetOf(line);
    if (backwards) {
      const previous = (await this.#matches({ before: offset })).findLast((other) => offsetOf(other) < offset);
      if (!previous) return this.#selectLast();
      this.match = { line: previous, number: Math.max(number - 1, 1) };
      return;
    }
    const next = (await this.#matches({ cursor: offset })).find(
      (other) => other.id !== line.id && offsetOf(other) > offset,
    );
    const first = next ? undefined : (await this.#matches({ cursor: 0 }))[0];
    this.match = next ? { line: next, number: number + 1 } : { line: first ?? line, number: 1 };
  }

  #selectLast(): void {
    this.match = this.#last && { line: this.#last, number: this.count ?? 1 };
  }

  /** A few, since the selected match and gaps may be among them. */
  async #matches(where: LogQuery): Promise<Line[]> {
    const { id, find, conversation } = this.#source;
    const { items } = await this.#client.log(id, { ...where, find, conversation, limit: 8 }, { signal: this.#open });
    return items.filter((item) => item.type === "line");
  }

  #attempt(work: () => Promise<void>): Promise<void> {
    const report = (problem?: string) => {
      this.problem = problem;
      this.#onChange();
    };
    return keepTrying(
      () => work().then(() => report()),
      this.#open,
      ({ message }) => report(message),
    );
  }
}

import { setMaxListeners } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import { isSystemError } from "@lifesign/internal/system-error";
import { StoreError } from "@lifesign/store";
import { readEvents, type SessionEvent } from "../core/events.js";
import type { AssessParts, Parts } from "../core/parts.js";
import { Rest } from "./rest.js";
import { type ScanDepth, Scanner } from "./scanner.js";
import { WakeUp } from "./wake-up.js";

export interface WatchOptions {
  /** Ends the watch. Closing the monitor does too. */
  signal?: AbortSignal;
  /** How often to look at what gives no file event: agents, tracked processes, and all else while `events` is read. 2,000 by default. */
  pollMs?: number;
  /** How often to look at every job, for a killed keeper or a suspended command. By default 15,000, or 250 for each live session if that is more. */
  scanMs?: number;
}

/** Keeps looking, so that changes enter the history as they happen. It keeps the process alive until it ends. */
export interface Watch {
  /** The latest event's cursor. */
  readonly cursor: number;
  /** Why changes may be going unrecorded, such as a damaged, locked or full store. It keeps trying. */
  readonly problems: readonly string[];
  /** Resolves when the cursor or the problems next change, after `timeoutMs`, or when the watch ends. */
  changed(options?: { timeoutMs?: number; signal?: AbortSignal }): Promise<void>;
  /** Batches of the events after a cursor, by default the latest, and then of each new one. Aborting ends it quietly. */
  events(options?: { after?: number; signal?: AbortSignal }): AsyncIterable<SessionEvent[]>;
}

/** One change is several file events, and SQLite shows a commit only after it has written it. */
const SETTLE_MS = 20;
/** Scans rest longer as there is more to scan, which keeps their cost level. */
const SCAN_MS = { least: 15_000, perSession: 250 };
/** Polls are this many times rarer once one has found nothing, while file events cover every session. */
const IDLE_FACTOR = 7;
/** For whatever both the file events and the scans have missed. */
const SWEEP_MS = 600_000;
const BATCH = 500;

class Watcher implements Watch {
  cursor = 0;
  problems: readonly string[] = [];
  readonly #parts: AssessParts & Parts<"home" | "databasePath" | "readOnly" | "until">;
  readonly #ended: AbortSignal;
  readonly #scanner: Scanner;
  readonly #changes = new WakeUp();
  readonly #fileEvents = new WakeUp();
  /** When the first file event came that no scan has waited out. */
  #unsettledSince: number | undefined;
  #sawEnd = false;
  #readers = 0;

  constructor(
    parts: AssessParts & Parts<"home" | "databasePath" | "readOnly" | "until">,
    signal: AbortSignal | undefined,
  ) {
    this.#parts = parts;
    this.#ended = AbortSignal.any([parts.until(signal)]);
    setMaxListeners(0, this.#ended);
    this.#ended.addEventListener("abort", () => this.#changes.wakeAll());
    this.#scanner = new Scanner(parts, (change) => {
      // A failing attempt to open the store is itself a file event, so a troubled one is only polled.
      if (this.problems.length > 0) return;
      const isNews = change === "final" || this.#unsettledSince === undefined;
      if (change === "final") this.#sawEnd = true;
      else this.#unsettledSince ??= performance.now();
      if (isNews) this.#fileEvents.wakeAll();
    });
  }

  async changed({ timeoutMs, signal = this.#ended }: { timeoutMs?: number; signal?: AbortSignal } = {}) {
    if (!this.#ended.aborted) await this.#changes.next(signal, timeoutMs);
  }

  events({ after = this.cursor, signal }: { after?: number; signal?: AbortSignal } = {}) {
    return this.#follow(after, signal);
  }

  async *#follow(after: number, signal: AbortSignal | undefined): AsyncGenerator<SessionEvent[]> {
    this.#readers++;
    this.#fileEvents.wakeAll(); // A reader brings the polls back to their full rate.
    try {
      for (let cursor = after; !this.#ended.aborted && !signal?.aborted; await nextTurn()) {
        const batch = this.#read(cursor);
        cursor = batch?.at(-1)?.cursor ?? cursor;
        if (batch?.length) yield batch;
        else await this.changed({ signal, timeoutMs: batch ? undefined : 1_000 });
      }
    } finally {
      this.#readers--;
    }
  }

  /** Undefined while the store cannot be read, which `problems` reports. */
  #read(after: number): SessionEvent[] | undefined {
    try {
      return readEvents(this.#parts, { after, limit: BATCH });
    } catch (error) {
      if (error instanceof StoreError) return undefined;
      throw error;
    }
  }

  #settledAt(): number {
    return (this.#unsettledSince ?? Number.POSITIVE_INFINITY) + SETTLE_MS;
  }

  async scan(depth: ScanDepth): Promise<void> {
    const before = JSON.stringify([this.cursor, this.problems]);
    const isSettled = this.#settledAt() <= performance.now() || this.#unsettledSince === undefined;
    if (isSettled) this.#unsettledSince = undefined;
    this.#sawEnd = false;
    try {
      this.problems = await this.#scanner.scan(this.problems.length > 0 ? "all" : depth, isSettled);
      this.cursor = this.#scanner.cursor;
    } catch (error) {
      // Nobody awaits the loop, so even a bug is reported this way: thrown, it would end the host's process.
      const foreseen = error instanceof StoreError || isSystemError(error);
      this.problems = [`Changes are not being recorded. ${foreseen ? error.message : String(error)}`];
    }
    if (JSON.stringify([this.cursor, this.problems]) !== before) this.#changes.wakeAll();
  }

  async run({ pollMs = 2_000, scanMs }: WatchOptions): Promise<void> {
    let polledAt = performance.now();
    let scannedAt = polledAt;
    let sweptAt = polledAt;
    const rest = new Rest(pollMs);
    for (let idle = false; !this.#ended.aborted; ) {
      const scanEveryMs = scanMs ?? Math.max(SCAN_MS.least, SCAN_MS.perSession * this.#scanner.liveCount);
      const resting =
        idle && this.#readers === 0 ? Math.min(polledAt + IDLE_FACTOR * pollMs, scannedAt + scanEveryMs) : 0;
      const dueAt = Math.max(polledAt + pollMs, resting);
      const waitMs = Math.min(dueAt, this.#settledAt()) - performance.now();
      if (!this.#sawEnd && waitMs > 0) {
        await this.#fileEvents.next(this.#ended, waitMs + 1);
        continue;
      }
      const quiet = !this.#sawEnd && this.#unsettledSince === undefined;
      const { cursor } = this;
      await rest.take();
      if (this.#ended.aborted) break;
      const now = performance.now();
      const poll = now - polledAt >= pollMs;
      const scan = poll && (this.#readers > 0 || now - scannedAt >= scanEveryMs);
      if (poll) polledAt = now;
      if (scan) scannedAt = now;
      const sweep = scan && now - sweptAt >= SWEEP_MS;
      if (sweep) sweptAt = now;
      await this.scan(sweep ? "all" : scan ? "probed" : poll ? "polled" : "changed");
      idle = quiet && cursor === this.cursor && this.problems.length === 0 && this.#scanner.isCovered;
      rest.workedSince(now);
    }
    this.#scanner.close();
  }
}

/** Resolves after a first look at every live session. */
export async function watch(
  parts: AssessParts & Parts<"home" | "databasePath" | "readOnly" | "until">,
  options: WatchOptions,
): Promise<Watch> {
  const watcher = new Watcher(parts, options.signal);
  await watcher.scan("all");
  void watcher.run(options);
  return watcher;
}

import { type FileChange, QUIET_MS } from "@lifesign/reconcile";
import type { SessionRecord } from "@lifesign/store";
import { detailIfReadable } from "../../core/details.js";
import type { Parts } from "../../core/parts.js";
import { updateIfWritable } from "../../core/update-session.js";
import type { WatchRequest } from "./selection.js";

/** A watcher that has had a problem is made anew after this long. */
const RETRY_MS = 30_000;
/** A new watcher replaces the problem of the one before it once it has had this long to meet its own. */
const SETTLE_MS = 2_000;

interface Watcher {
  lastChange?: FileChange;
  problem?: string;
  isStale?: boolean;
  /** Of `performance.now()`. */
  openedAt: number;
  close?: () => Promise<void>;
  /** Runs out when its burst of changes is over. */
  quiet?: NodeJS.Timeout;
}

function requestOf(record: SessionRecord): WatchRequest | undefined {
  const { watch, ignore = [] } = detailIfReadable(record, "policy") ?? {};
  return watch && record.cwd !== null ? { cwd: record.cwd, watch, ignore } : undefined;
}

/** Keeps the watchers of the live jobs. Jobs with the same folder and patterns share one, as a job's attempts do. */
export class Watchers {
  readonly #watchers = new Map<string, Watcher>();
  #listening = false;

  /** `onNews` is called when a burst of changes is over, or a watcher's problem has changed. */
  constructor(
    private readonly parts: Parts<"home" | "store" | "until">,
    private readonly onNews: () => void,
  ) {}

  lastChangeOf(record: SessionRecord): FileChange | undefined {
    const request = requestOf(record);
    return request && this.#watchers.get(JSON.stringify(request))?.lastChange;
  }

  /** Watches for these jobs and no others, and stores in each record what is wrong with its watcher. */
  async keepFor(records: Iterable<SessionRecord>): Promise<void> {
    const wanted = new Set<string>();
    for (const record of records) {
      const request = record.ending ? undefined : requestOf(record);
      if (!request) continue;
      const key = JSON.stringify(request);
      wanted.add(key);
      const kept = this.#watchers.get(key);
      const isDue =
        !kept || kept.isStale || (kept.problem !== undefined && performance.now() - kept.openedAt > RETRY_MS);
      this.#noteProblem(record, isDue ? await this.#open(key, request, kept) : kept);
    }
    for (const [key, watcher] of this.#watchers) {
      if (wanted.has(key)) continue;
      this.#watchers.delete(key);
      await watcher.close?.();
    }
  }

  /** How soon `keepFor` should be called again, to try a watcher anew or to clear its problem. */
  againInMs(): number {
    const waits = [...this.#watchers.values()].flatMap(({ problem, openedAt }) => {
      if (problem) return RETRY_MS;
      return performance.now() - openedAt < SETTLE_MS ? SETTLE_MS : [];
    });
    return Math.min(...waits);
  }

  async #open(key: string, request: WatchRequest, old: Watcher | undefined): Promise<Watcher> {
    await old?.close?.();
    const { watchFiles } = await import("./file-watcher.js");
    this.#closeWithMonitor();
    const watcher: Watcher = { lastChange: old?.lastChange, openedAt: performance.now() };
    this.#watchers.set(key, watcher);
    watcher.close = watchFiles(request, this.parts.home, {
      onChange: (change) => {
        const last = watcher.lastChange;
        if (last && change.at < last.at && last.at <= Date.now()) return;
        watcher.lastChange = change;
        this.#announce(watcher);
      },
      onStale: () => {
        watcher.isStale = true;
        this.#announce(watcher);
      },
      onProblem: (problem) => {
        if (watcher.problem === undefined) this.#announce(watcher);
        watcher.problem ??= problem;
      },
    });
    return watcher;
  }

  #announce(watcher: Watcher): void {
    clearTimeout(watcher.quiet);
    // A timer may fire a millisecond early by the clock that the plan goes by.
    watcher.quiet = setTimeout(this.onNews, QUIET_MS + 10).unref();
  }

  #noteProblem(record: SessionRecord, { problem, openedAt }: Watcher): void {
    const isSettled = problem !== undefined || performance.now() - openedAt >= SETTLE_MS;
    if (!isSettled || detailIfReadable(record, "watchProblem") === problem) return;
    const event = { type: "watch", data: { problem: problem ?? null } };
    updateIfWritable(this.parts, record.id, () => ({ details: { watchProblem: problem ?? null } }), { event });
  }

  #closeWithMonitor(): void {
    const closing = this.parts.until();
    closing.throwIfAborted();
    if (this.#listening) return;
    this.#listening = true;
    closing.addEventListener("abort", () => {
      for (const watcher of this.#watchers.values()) void watcher.close?.();
    });
  }
}

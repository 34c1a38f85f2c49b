import { setTimeout as sleep } from "node:timers/promises";
import type { Api } from "../api/api.js";
import { anything } from "../api/schemas.js";
import { NomadError } from "../errors.js";
import { type Job, nomadIdOf } from "../job/job.js";
import { type Sighting, unknown } from "./sighting.js";
import { type Indexes, survey } from "./survey.js";

/** How long one blocking query lasts. A server that has frozen is noticed after this and the timeout. */
const BLOCK_MS = 5_000;
/** However busy the cluster, its lists are read no more often than this. */
const MIN_INTERVAL_MS = 250;
const RETRY_MS = 1_000;
/** A job that nobody has asked about for this long is no longer followed. */
const FORGET_MS = 30_000;
const CHECK_MS = 50;

interface Entry {
  job: Job;
  askedAt: number;
  sighting?: Sighting;
}

const keyOf = ({ id, position }: Job) => (position ? id + JSON.stringify(position) : id);

/**
 * Keeps what Nomad says of the jobs that are being asked about. One loop reads them all, and then blocks until Nomad
 * reports a change, so asking again costs no request.
 */
export class Tracker {
  readonly #entries = new Map<string, Entry>();
  /** The callers that wait for the next read of the lists. */
  #waiting: { resolve(): void; reject(error: unknown): void }[] = [];
  #pause: AbortController | undefined;
  #running = false;
  /** When Nomad last answered, by the wall clock, which goes on while the machine sleeps. */
  #lastAnswerAt = 0;

  constructor(
    private readonly api: Api,
    private readonly timeoutMs: number,
  ) {}

  async look(jobs: readonly Job[], fresh = false): Promise<Sighting[]> {
    const now = Date.now();
    for (const { id } of jobs) nomadIdOf(id);
    const entries = jobs.map((job) => {
      const known = this.#entries.get(keyOf(job));
      // An absence from before Nomad confirmed the job says nothing about it now.
      const entry = known?.job.index === job.index ? known : { job, askedAt: now };
      entry.askedAt = now;
      this.#entries.set(keyOf(job), entry);
      return entry;
    });
    const stale = !this.#running || Math.abs(now - this.#lastAnswerAt) > 2 * (BLOCK_MS + this.timeoutMs);
    if (entries.length > 0 && (fresh || stale || entries.some(({ sighting }) => !sighting))) await this.#nextReading();
    return entries.map(
      ({ job, sighting }) => sighting ?? this.#entries.get(keyOf(job))?.sighting ?? unknown("no answer"),
    );
  }

  /** Gives the first sighting that passes the test or, after `timeoutMs`, the latest. */
  async until(
    job: Job,
    test: (sighting: Sighting) => boolean,
    { timeoutMs = Number.POSITIVE_INFINITY, signal }: { timeoutMs?: number; signal?: AbortSignal },
  ): Promise<Sighting> {
    const deadline = performance.now() + timeoutMs;
    const over = this.api.until(signal);
    for (let fresh = true; ; fresh = false) {
      const [seen] = (await this.look([job], fresh)) as [Sighting];
      if (test(seen) || performance.now() >= deadline) return seen;
      await sleep(CHECK_MS, undefined, { signal: over });
    }
  }

  #nextReading(): Promise<void> {
    const read = new Promise<void>((resolve, reject) => this.#waiting.push({ resolve, reject }));
    this.#pause?.abort();
    if (!this.#running) void this.#run();
    return read;
  }

  async #run(): Promise<void> {
    this.#running = true;
    let served = this.#waiting;
    try {
      do {
        served = this.#waiting;
        this.#waiting = [];
        const indexes = await this.#read();
        for (const { resolve } of served) resolve();
        if (this.#waiting.length === 0) await this.#nextChange(indexes);
      } while (this.#waiting.length > 0 || this.#forget() > 0);
    } catch (error) {
      // The client was closed, or this is a bug. The cache is cleared, so the next `look` reads again.
      for (const { reject } of [...served, ...this.#waiting.splice(0)]) reject(error);
      this.#entries.clear();
    }
    this.#running = false;
  }

  /** Drops the jobs that nobody has asked about lately, and returns how many unfinished ones remain. */
  #forget(): number {
    for (const [id, { askedAt }] of this.#entries) if (Date.now() - askedAt > FORGET_MS) this.#entries.delete(id);
    return this.#unfinished().length;
  }

  #unfinished(): Entry[] {
    return [...this.#entries.values()].filter(({ sighting }) => sighting?.verdict !== "ended");
  }

  /** Refreshes the unfinished jobs, and returns the indexes to block on, if there are any. */
  async #read(): Promise<Indexes | undefined> {
    const entries = this.#unfinished();
    if (entries.length === 0) return undefined;
    try {
      const jobs = entries.map(({ job }) => job);
      const { sightings, indexes } = await survey(this.api, jobs, { timeoutMs: this.timeoutMs });
      for (const [index, entry] of entries.entries()) {
        entry.sighting = sightings[index];
        entry.job = { ...entry.job, position: entry.sighting?.position ?? entry.job.position };
      }
      return indexes;
    } catch (error) {
      if (!(error instanceof NomadError)) throw error;
      for (const entry of entries) entry.sighting = unknown(error.detail);
      return undefined;
    } finally {
      this.#lastAnswerAt = Date.now();
    }
  }

  async #nextChange(indexes: Indexes | undefined): Promise<void> {
    this.#pause = new AbortController();
    const pause = this.#pause;
    const closing = this.api.until();
    const end = () => pause.abort();
    closing.throwIfAborted();
    closing.addEventListener("abort", end);
    try {
      await sleep(indexes ? MIN_INTERVAL_MS : RETRY_MS, undefined, { signal: pause.signal });
      const lists = Object.entries(indexes ?? {});
      if (lists.length > 0) await Promise.race(lists.map(([list, index]) => this.#block(list, index, pause.signal)));
    } catch (error) {
      closing.throwIfAborted();
      // The reading that follows finds out what a failure means.
      if (!pause.signal.aborted && !(error instanceof NomadError)) throw error;
    } finally {
      closing.removeEventListener("abort", end);
      pause.abort();
    }
  }

  async #block(list: string, index: number, signal: AbortSignal): Promise<void> {
    const query = { index: Math.max(1, index), wait: `${BLOCK_MS}ms`, per_page: 1, task_states: false };
    // Nomad adds up to a sixteenth to the wait.
    const timeoutMs = BLOCK_MS * 1.1 + this.timeoutMs;
    while (this.#forget() > 0) {
      const askedAt = performance.now();
      const answer = await this.api.json(`/v1/${list}`, anything, { query, timeoutMs, signal });
      // An early answer without a change comes from a proxy that does not block. Returning avoids a busy loop.
      if (answer.index !== index || performance.now() - askedAt < BLOCK_MS / 2) return;
      this.#lastAnswerAt = Date.now();
    }
  }
}

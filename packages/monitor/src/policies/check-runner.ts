import { LogError } from "@lifesign/logs";
import type { BegunJob, CheckKind } from "@lifesign/reconcile";
import type { SessionRecord } from "@lifesign/store";

/** Checks one job once. One function serves a job for its whole life, so it may remember what it has read. */
export type RunCheck = (record: SessionRecord) => Promise<unknown>;

interface RepeatedCheck {
  run: RunCheck;
  underWay: boolean;
  /** A time of `performance.now()`. */
  dueAt: number;
}

/** Runs checks in the background, so that a slow one holds up neither a start nor another job. */
export class CheckRunner {
  readonly #jobs = new Map<string, Map<CheckKind, RepeatedCheck>>();
  #failures: unknown[] = [];

  constructor(private readonly makeCheck: Record<CheckKind, () => RunCheck>) {}

  progressOf(id: string): BegunJob["checks"] {
    const checks = this.#jobs.get(id);
    if (!checks) return undefined;
    const now = performance.now();
    return Object.fromEntries(
      [...checks].map(([kind, { underWay, dueAt }]) => [kind, { underWay, dueInMs: dueAt - now }]),
    );
  }

  begin(record: SessionRecord, kind: CheckKind, againInMs: number): void {
    const checks = this.#jobs.get(record.id) ?? new Map<CheckKind, RepeatedCheck>();
    const run = checks.get(kind)?.run ?? this.makeCheck[kind]();
    const check = { run, underWay: true, dueAt: performance.now() + againInMs };
    this.#jobs.set(record.id, checks.set(kind, check));
    void run(record)
      // A log that cannot be read is the job's own problem, which `logs` and `show` report.
      .catch((error: unknown) => error instanceof LogError || this.#failures.push(error))
      .finally(() => Object.assign(check, { underWay: false }));
  }

  /** Forgets the checks of all jobs but these. */
  keepOnly(jobs: ReadonlyMap<string, unknown>): void {
    for (const id of this.#jobs.keys()) if (!jobs.has(id)) this.#jobs.delete(id);
  }

  /** What checks have thrown since the last call. */
  takeFailures(): unknown[] {
    return this.#failures.splice(0);
  }
}

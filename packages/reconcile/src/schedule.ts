// Every time of a schedule belongs to exactly one session: a run, or the record of runs that were skipped or missed.
import { MOST_RUNS_COUNTED, type StopCause } from "./stop-cause.js";

/** One session's place in its schedule. Times are in epoch milliseconds. */
export interface ScheduledRun {
  dueAt: number;
  /** Set if the run before it was still going at `dueAt`: the time at which that ended. */
  overlappedUntil?: number;
  /** It is a catch-up or a manual run. It cannot be missed, and it stands for every time up to its start. */
  extra?: boolean;
}

export interface Schedule {
  run: ScheduledRun;
  /** Runs that were skipped or missed are made up for by one run. */
  catchUp: boolean;
  /** The first time of the schedule after this one, or null if there is none. It reads no clock. */
  nextAfter(time: number): number | null;
}

/** A run may start this late. Once the next is due too, it gets only the shorter allowance. */
const MAY_BE_LATE_MS = { longest: 60_000, shortest: 2_000 };

function runsUntil({ run, nextAfter }: Schedule, until: number): number {
  let runs = 0;
  for (let at: number | null = run.dueAt; at !== null && at <= until && runs < MOST_RUNS_COUNTED; at = nextAfter(at))
    runs++;
  return runs;
}

function isTooLate({ run, nextAfter }: Schedule, now: number): boolean {
  const lateMs = now - run.dueAt;
  if (lateMs <= MAY_BE_LATE_MS.shortest) return false;
  return lateMs > MAY_BE_LATE_MS.longest || (nextAfter(run.dueAt) ?? Number.POSITIVE_INFINITY) <= now;
}

/** Why a run that has not started must not start, if so. One that was seen due in time only waits for its turn. */
export function causeToPassOver(schedule: Schedule, wasSeenDue: boolean, now: number): StopCause | undefined {
  const { dueAt, overlappedUntil: until, extra } = schedule.run;
  if (until !== undefined) return { type: "skipped", dueAt, until, runs: runsUntil(schedule, until) };
  if (extra || wasSeenDue || !isTooLate(schedule, now)) return undefined;
  return { type: "missed", dueAt, until: now, runs: runsUntil(schedule, now) };
}

/** The run after one that has ended, or undefined if the schedule has no more. */
export function nextRun(
  { run, catchUp, nextAfter }: Schedule,
  ended: { startedAt: number | null; endedAt: number | null; noticedAt: number; cause: StopCause | undefined },
): ScheduledRun | undefined {
  const { cause, startedAt, endedAt, noticedAt } = ended;
  if (cause?.type === "skipped" || cause?.type === "missed") {
    if (catchUp) return { dueAt: Math.max(noticedAt, cause.until), extra: true };
    const dueAt = nextAfter(cause.until);
    return dueAt === null ? undefined : { dueAt };
  }
  // Counted from the run's own time and not from the clock, so that a clock that is set back repeats no run.
  const dueAt = nextAfter(run.extra ? Math.max(run.dueAt, startedAt ?? noticedAt) : run.dueAt);
  if (dueAt === null) return undefined;
  return endedAt !== null && dueAt < endedAt ? { dueAt, overlappedUntil: endedAt } : { dueAt };
}

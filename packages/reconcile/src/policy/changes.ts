import type { FileChange, PolicyJob, WatchedFiles } from "./snapshot.js";

/** Files must have been left alone this long, so that a burst of saves is one restart. */
export const QUIET_MS = 300;

/** The time at which the files will have been quiet for long enough, if that is still to come. */
export function quietAt(watch: WatchedFiles | undefined, now: number): number | undefined {
  const changedAt = watch?.lastChange?.at;
  // A change that lies in the future was seen before the clock was set back.
  return changedAt !== undefined && changedAt <= now && now < changedAt + QUIET_MS ? changedAt + QUIET_MS : undefined;
}

/** The latest change, if the job has not seen it and no more are coming in. */
export function settledChange(watch: WatchedFiles | undefined, now: number): FileChange | undefined {
  const change = watch?.lastChange;
  return change && change.at >= watch.since && change.at + QUIET_MS <= now ? change : undefined;
}

export function burstEnds(jobs: readonly PolicyJob[], now: number): number[] {
  return jobs.flatMap(({ watch }) => quietAt(watch, now) ?? []);
}

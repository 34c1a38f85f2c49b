/** Runs of a schedule that did not start: the first was due at `dueAt`, and the last no later than `until`. */
export interface PassedRuns {
  dueAt: number;
  until: number;
  /** At most `MOST_RUNS_COUNTED`. */
  runs: number;
}

/** Why lifesign stops a job, or calls off its start, when no person asked it to. */
export type StopCause =
  | { type: "owner-ended" }
  | { type: "over-memory"; usedBytes: number; limitBytes: number }
  | { type: "unhealthy"; failedChecks: number }
  | { type: "files-changed"; path: string }
  | ({ type: "skipped" } & PassedRuns)
  | ({ type: "missed" } & PassedRuns);

/** Counting stops here, as a schedule in seconds has 86,400 times a day. */
export const MOST_RUNS_COUNTED = 100;

/** Whether a job's policies still apply after a stop. Without a cause, a person asked for it, and they do not. */
export function mayRestartAfter(cause: StopCause | undefined): boolean {
  return cause !== undefined && cause.type !== "owner-ended";
}

const megabytes = (bytes: number) => Math.round(bytes / 2 ** 20);

/** ISO 8601 to the second. */
export const timeText = (time: number) => `${new Date(time).toISOString().slice(0, -5)}Z`;

/** "The run due at T was", or "3 runs, the first due at T, were". */
export function describeRuns({ dueAt, runs }: PassedRuns): string {
  if (runs <= 1) return `The run due at ${timeText(dueAt)} was`;
  return `${runs < MOST_RUNS_COUNTED ? runs : `At least ${runs}`} runs, the first due at ${timeText(dueAt)}, were`;
}

/** Completes "It was stopped ...", and for the runs of a schedule "It was skipped ..." or "It was missed ...". */
export function describeStopCause(cause: StopCause | undefined): string {
  switch (cause?.type) {
    case undefined:
      return "on request";
    case "owner-ended":
      return "because its owner had ended";
    case "over-memory":
      return `for using ${megabytes(cause.usedBytes)} MB of memory, over its limit of ${megabytes(cause.limitBytes)} MB`;
    case "unhealthy":
      return cause.failedChecks === 1
        ? "after a failed health check"
        : `after ${cause.failedChecks} failed health checks in a row`;
    case "files-changed":
      return `because ${cause.path} changed`;
    case "skipped":
      return "because the run before had not ended";
    case "missed":
      return "because the daemon was not running or the machine was asleep";
  }
}

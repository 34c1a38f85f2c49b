/** Why lifesign stops a job that no person asked it to stop. */
export type StopCause = { type: "owner-ended" } | { type: "over-memory"; usedBytes: number; limitBytes: number };

/** Whether a restart policy still applies after a stop. Without a cause, a person asked for it, and it does not. */
export function mayRestartAfter(cause: StopCause | undefined): boolean {
  return cause?.type === "over-memory";
}

const megabytes = (bytes: number) => Math.round(bytes / 2 ** 20);

/** Completes "It was stopped ...". */
export function describeStopCause(cause: StopCause | undefined): string {
  switch (cause?.type) {
    case undefined:
      return "on request";
    case "owner-ended":
      return "because its owner had ended";
    case "over-memory":
      return `for using ${megabytes(cause.usedBytes)} MB of memory, over its limit of ${megabytes(cause.limitBytes)} MB`;
  }
}

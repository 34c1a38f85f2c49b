// An offset in a tracked file means nothing once another file has its path. A fingerprint tells the two apart.
import { type Log, LogError } from "@lifesign/logs";
import { ApiError } from "../http/api-error.js";

/** An offset and the digest of what lies before it. Undefined for a log that cannot be replaced. */
export function fingerprintOf(log: Log, end: number): string | undefined {
  const digest = log.fingerprint?.(end);
  return digest && `${end}-${digest}`;
}

export function isReplaced(log: Log, fingerprint: string | undefined): boolean {
  try {
    return fingerprint !== undefined && fingerprintOf(log, Number.parseInt(fingerprint, 10)) !== fingerprint;
  } catch (error) {
    // What is at the path now cannot be read, and the next read says why.
    if (error instanceof LogError) return true;
    throw error;
  }
}

export function refuseIfReplaced(log: Log, fingerprint: string | undefined): void {
  if (isReplaced(log, fingerprint))
    throw new ApiError("LOG_REPLACED", "The log's file has been replaced or deleted. Read it again without a cursor.");
}

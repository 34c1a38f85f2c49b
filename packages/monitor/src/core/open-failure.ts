import type { Outcome } from "@lifesign/reconcile";
import type { SessionQuery, SessionRecord } from "@lifesign/store";
import { attemptOf, failureStands, NEXT_ATTEMPT_KEY } from "./attempts.js";
import { detailIfReadable } from "./details.js";

const FAILURES: readonly Outcome[] = ["failed", "killed", "timed-out", "not-started", "lost"];

/** A job whose latest attempt ended badly, and that nobody has acknowledged or restarted. */
export function isOpenFailure(record: SessionRecord): boolean {
  return (
    record.kind === "job" &&
    record.ending !== null &&
    FAILURES.includes(record.ending.outcome) &&
    (attemptOf(record).next.type !== "attempt" || failureStands(record)) &&
    detailIfReadable(record, "acknowledgedAt") === undefined
  );
}

/** The same test as a query of the store. */
export const OPEN_FAILURES = {
  kind: "job",
  outcomes: FAILURES,
  withoutDetails: [NEXT_ATTEMPT_KEY, "acknowledgedAt"],
} satisfies SessionQuery;

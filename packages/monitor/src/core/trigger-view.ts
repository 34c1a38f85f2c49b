// The fields of a session that say when its job runs next, and what sets it off.
import type { SessionRecord } from "@lifesign/store";
import { detailIfReadable } from "./details.js";
import type { Assessment } from "./judge.js";
import type { Policy } from "./policy.js";
import type { Session } from "./session.js";
import { isoTime } from "./time.js";

export function nextRunAt({ verdict, evidence }: Assessment): string | null {
  return verdict.state === "queued" ? isoTime(evidence.queue?.notBefore ?? evidence.scheduledAt ?? null) : null;
}

export function scheduleView({ run, cron, timezone = "UTC", catchUp = false }: Policy): Session["schedule"] {
  return run ? { cron: cron ?? null, timezone, catchUp, dueAt: isoTime(run.dueAt) } : null;
}

/** Why changes to a live job's files may go unnoticed, as a clause. */
export function watchProblemOf(record: SessionRecord): string | null {
  return (!record.ending && detailIfReadable(record, "watchProblem")) || null;
}

export function watchView({ record, verdict }: Assessment, policy: Policy): Session["watch"] {
  if (!policy.watch) return null;
  return {
    patterns: [...policy.watch],
    ignore: [...(policy.ignore ?? [])],
    awaitsChange: verdict.state === "queued" && policy.filesSeenAt !== undefined && policy.notBefore === undefined,
    problem: watchProblemOf(record),
  };
}

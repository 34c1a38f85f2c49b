// The evidence on what may follow a run on Nomad, and on when a schedule that Nomad keeps is due.
import type { Sighting } from "@lifesign/nomad";
import type { SessionRecord } from "@lifesign/store";
import { attemptOf } from "../../core/attempts.js";
import { cronTimes } from "../../core/calendar.js";
import { detailIfReadable } from "../../core/details.js";
import type { BackendEvidence } from "../../core/evidence.js";
import { isoTime } from "../../core/time.js";
import { repetitionOf } from "../job/repetition.js";
import type { Placement } from "./placement.js";

/** The job's restart policy, which Nomad applies, and its schedule, if the daemon keeps that. */
export function whatMayFollow(record: SessionRecord, { job, stopAsked }: Placement): BackendEvidence {
  const policy = detailIfReadable(record, "policy");
  if (!policy || attemptOf(record).next.type !== "none") return {};
  return { restart: policy.restart, repetition: job.scheduled || stopAsked ? undefined : repetitionOf(record, policy) };
}

/** Adds the times of the job's schedule, which Nomad does not tell before it has launched a run. */
export function withDueTimes(record: SessionRecord, answer: Sighting, now: number) {
  const { cron, timezone } = detailIfReadable(record, "policy") ?? {};
  if (!cron) return { answer };
  const nextAfter = cronTimes(cron, timezone);
  if (answer.verdict === "present" && answer.awaitsLaunch) {
    const scheduledAt = nextAfter(now);
    const time = scheduledAt === null ? "" : `, at ${isoTime(scheduledAt).replace(".000", "")}`;
    return { answer: { ...answer, detail: answer.detail + time }, scheduledAt };
  }
  if (answer.next?.type !== "launch" || answer.next.dueAt !== undefined) return { answer };
  const endedAt = answer.verdict === "ended" ? answer.endedAt : null;
  return { answer: { ...answer, next: { ...answer.next, dueAt: nextAfter(endedAt ?? now) ?? undefined } } };
}

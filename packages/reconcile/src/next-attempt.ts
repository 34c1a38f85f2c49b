import { type Evidence, stopCauseOf } from "./evidence.js";
import type { Ending, Plan } from "./record.js";
import { nextCount, planRestart } from "./restart.js";
import { nextRun } from "./schedule.js";
import { mayRestartAfter, type StopCause } from "./stop-cause.js";

/** Whether nothing may follow this end, whatever the job's schedule or watched files call for. */
function endsForGood({ outcome }: Ending, cause: StopCause | undefined, evidence: Evidence): boolean {
  const { job, nomad, stop, repetition } = evidence;
  if (nomad) return nomad.verdict === "ended" && nomad.stop === "request";
  if (stop === "confirmed" || job?.stopRequested || job?.report?.stop?.cause === "request")
    return !mayRestartAfter(cause);
  // What it waited for has failed, or its options are lost, so the next attempt would end at once in the same way.
  if (!job || evidence.queue?.failure || (evidence.queue && !job.report && outcome === "not-started")) return true;
  // A command that could never start has a mistake in it, which its caller is told of.
  return outcome === "not-started" && repetition?.watch?.isFirstAttempt === true;
}

/** The run that Nomad itself has made next, or is to make. */
function nextByNomad(ending: Ending, startedAt: number | null, evidence: Evidence): Plan["restart"] {
  const { nomad, restart, now } = evidence;
  if (!nomad?.next) return undefined;
  const { type, dueAt = now } = nomad.next;
  if (type === "launch") return { count: 0, notBefore: dueAt, run: { dueAt } };
  return { count: Math.min(nextCount(ending, startedAt, evidence), restart?.max ?? 1), notBefore: now };
}

/**
 * What follows a job's end. A restart policy goes first. Where that calls for nothing or gives up, the job waits for
 * the next change to its files, or for its schedule's next time.
 */
export function planNextAttempt(
  ending: Ending,
  startedAt: number | null,
  evidence: Evidence,
): Pick<Plan, "restart" | "giveUp"> {
  const { repetition, job, queue, now } = evidence;
  const byNomad = nextByNomad(ending, startedAt, evidence);
  if (byNomad) return { restart: byNomad };
  if (!repetition) return planRestart(ending, startedAt, evidence);
  const cause = queue?.stopCause ?? (job && stopCauseOf(job));
  if (endsForGood(ending, cause, evidence)) return {};
  const atOnce = { count: 0, notBefore: now };
  if (cause?.type === "files-changed" || (cause?.type === "unhealthy" && !evidence.restart && !repetition.schedule))
    return { restart: atOnce };

  const wasPassedOver = cause?.type === "skipped" || cause?.type === "missed";
  const byPolicy = wasPassedOver ? {} : planRestart(ending, startedAt, evidence);
  if (repetition.watch)
    return { restart: byPolicy.restart ? { ...byPolicy.restart, onChange: "too" } : { ...atOnce, onChange: "only" } };
  if (byPolicy.restart || !repetition.schedule) return byPolicy;
  const run = nextRun(repetition.schedule, { endedAt: ending.endedAt, noticedAt: now, startedAt, cause });
  return run ? { restart: { count: 0, notBefore: run.dueAt, run } } : byPolicy;
}

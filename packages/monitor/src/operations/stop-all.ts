import type { StopOptions } from "@lifesign/supervisor";
import { assess, currentSessions } from "../core/assess.js";
import { latestAttempt } from "../core/attempts.js";
import { CANCELLED } from "../core/evidence.js";
import type { Assessment } from "../core/judge.js";
import type { Parts, ResolveParts } from "../core/parts.js";
import { isInScope, projectScope } from "../core/project-scope.js";
import { inQueue, type JobScope } from "../core/queue-name.js";
import { toSession } from "../core/session-view.js";
import { type StopReport, stop } from "./stop.js";

export interface StopAllOptions extends Omit<StopOptions, "owner"> {
  /** Called as each job's stop ends, in whichever way. */
  onResult?: (result: StopReport | StopRefusal) => void;
}

/** A stop that failed with an error. `ref` is the job's id. */
export interface StopRefusal {
  ref: string;
  code: string;
  message: string;
}

export interface StopAllReport {
  stops: StopReport[];
  failed: StopRefusal[];
}

/** Stops every job in a scope that has not ended. One that cannot be stopped does not hold up the others. */
export async function stopAll(
  parts: ResolveParts & Parts<"supervisor" | "requireWritable">,
  { project: given, owner, queue }: JobScope,
  { onResult, ...options }: StopAllOptions,
): Promise<StopAllReport> {
  parts.requireWritable("stop a session");
  const scope = projectScope(parts, given, "change");
  const report: StopAllReport = { stops: [], failed: [] };
  const stopOne = async ({ record: { id } }: Assessment) => {
    try {
      const stopped = await stop(parts, id, options);
      report.stops.push(stopped);
      onResult?.(stopped);
    } catch (error) {
      if (!(error instanceof Error && "code" in error) || options.signal?.aborted) throw error;
      const refusal = { ref: id, code: String(error.code), message: error.message };
      report.failed.push(refusal);
      onResult?.(refusal);
    }
  };
  const records = currentSessions(parts)
    .list({ kind: "job", live: true, project: scope.project, owner })
    .filter(inQueue(queue))
    .filter((record) => isInScope(scope, record));
  // The jobs that wait here are cancelled in one transaction, as each would get its turn while the others are stopped.
  const waiting = records.filter((record) => parts.backends.of(record).isCancellable?.(record));
  const asked = new Set(waiting.map(({ id }) => id));
  const cancelled = new Set<string>();
  for (const assessment of await assess(parts, waiting, CANCELLED)) {
    if (assessment.verdict.outcome !== "stopped" || !asked.has(assessment.record.id)) continue;
    const stopped: StopReport = { verdict: "stopped", session: toSession(assessment), warnings: [] };
    cancelled.add(stopped.session.id);
    report.stops.push(stopped);
    onResult?.(stopped);
  }
  // A job may have ended meanwhile, and its restart policy have queued the next attempt.
  const rest = records
    .flatMap(({ id }) => (cancelled.has(id) ? [] : (parts.store.sessions.get(id) ?? [])))
    .map((record) => latestAttempt(parts, record, "by-policy"));
  const live = (await assess(parts, rest)).filter(({ record }) => !record.ending);
  // Next go those that wait elsewhere, or for a restart that has only just fallen due.
  for (const job of live.filter(({ verdict }) => verdict.state === "queued")) await stopOne(job);
  await Promise.all(live.filter(({ verdict }) => verdict.state !== "queued").map(stopOne));
  return report;
}

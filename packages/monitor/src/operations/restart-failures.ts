import { assess, currentSessions } from "../core/assess.js";
import { latestAttempt } from "../core/attempts.js";
import { MonitorError } from "../core/errors.js";
import { isOpenFailure, OPEN_FAILURES } from "../core/open-failure.js";
import { isInScope, projectScope } from "../core/project-scope.js";
import { inQueue, type JobScope } from "../core/queue-name.js";
import type { Session } from "../core/session.js";
import { jobsOfQueue } from "./queue-jobs.js";
import { type RestartOptions, restart } from "./restart.js";

export interface RestartReport {
  /** The new attempts. */
  restarted: Session[];
  /** The jobs that could not be restarted. `ref` is the job's id. */
  failed: { ref: string; code: string; message: string }[];
}

/** Restarts each open failure in a scope once. One that is refused does not hold up the others. */
export async function restartFailures(
  parts: Parameters<typeof restart>[0],
  { project: given, owner, queue }: JobScope,
  options: Pick<RestartOptions, "env">,
): Promise<RestartReport> {
  parts.requireWritable("restart a job");
  const sessions = currentSessions(parts);
  const scope = projectScope(parts, given, "change");
  const { project } = scope;
  // This refuses a queue that does not exist.
  if (queue !== undefined) await jobsOfQueue(parts, queue);
  await assess(parts, sessions.list({ kind: "job", live: true, project, owner }), { mustSave: true });
  const failures = sessions
    .list({ ...OPEN_FAILURES, project, owner })
    .filter(inQueue(queue))
    .filter((record) => isInScope(scope, record));

  const report: RestartReport = { restarted: [], failed: [] };
  // Oldest first, which keeps a queue's order, and lets a job wait for the new attempt of one that it comes after.
  for (const { id } of failures.reverse()) {
    const record = sessions.get(id);
    if (!record || !isOpenFailure(record)) continue;
    // Another caller's attempt may have come and gone by the time this one is recorded.
    const latestId = () => latestAttempt(parts, sessions.get(id) ?? record, "all").id;
    const expected = latestId();
    if (sessions.get(expected)?.ending?.outcome === "stopped") {
      const message = "Its schedule or watch was stopped after it failed. Restart it by its id, or acknowledge it.";
      report.failed.push({ ref: id, code: "NOT_APPLICABLE", message });
      continue;
    }
    const refuseIfRestarted = () => {
      if (latestId() !== expected) throw new MonitorError("ALREADY_RESTARTED", `Job ${id} has been restarted.`);
    };
    try {
      report.restarted.push(await restart(parts, id, options, refuseIfRestarted));
    } catch (error) {
      if (!(error instanceof Error && "code" in error)) throw error;
      // Someone else has dealt with it meanwhile.
      if (error.code === "ALREADY_RESTARTED") continue;
      report.failed.push({ ref: id, code: String(error.code), message: error.message });
    }
  }
  return report;
}

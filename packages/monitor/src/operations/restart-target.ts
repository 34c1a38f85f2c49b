import type { SessionRecord } from "@lifesign/store";
import { assessRecord } from "../core/assess.js";
import { latestAttempt } from "../core/attempts.js";
import { MonitorError } from "../core/errors.js";
import type { AssessParts } from "../core/parts.js";

export function alreadyRestarted(id: string, successor: SessionRecord): MonitorError {
  const note = successor.ending ? "" : ", which has not ended";
  return new MonitorError("ALREADY_RESTARTED", `Job ${id} has already been restarted as ${successor.id}${note}.`);
}

/**
 * The attempt that a restart replaces: the job's latest, whichever attempt was named, so that no restart forks the
 * chain into two copies. If a person has restarted it since and that attempt is live, the restart is refused.
 */
export async function attemptToRestart(
  parts: AssessParts,
  named: SessionRecord,
  ifLatest = false,
): Promise<SessionRecord> {
  const byPolicy = latestAttempt(parts, named, "by-policy");
  const stored = latestAttempt(parts, byPolicy, "all");
  if (ifLatest && stored.id !== named.id) throw alreadyRestarted(named.id, stored);
  if (stored.id === byPolicy.id) return byPolicy;
  const latest = latestAttempt(parts, (await assessRecord(parts, stored)).record, "by-policy");
  if (latest.ending) return latest;
  throw alreadyRestarted(named.id, latest);
}

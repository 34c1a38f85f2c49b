import type { SessionRecord } from "@lifesign/store";
import { assessRecord } from "../core/assess.js";
import { latestAttempt } from "../core/attempts.js";
import { MonitorError } from "../core/errors.js";
import type { AssessParts } from "../core/parts.js";

/**
 * The attempt that a restart replaces: the job's latest, whichever attempt was named, so that no restart forks the
 * chain into two copies. If a person has restarted it since and that attempt is live, the restart is refused.
 */
export async function attemptToRestart(parts: AssessParts, named: SessionRecord): Promise<SessionRecord> {
  const byPolicy = latestAttempt(parts, named, "by-policy");
  const stored = latestAttempt(parts, byPolicy, "all");
  if (stored.id === byPolicy.id) return byPolicy;
  const latest = latestAttempt(parts, (await assessRecord(parts, stored)).record, "by-policy");
  if (latest.ending) return latest;
  const message = `Job ${named.id} has already been restarted as ${latest.id}, which has not ended.`;
  throw new MonitorError("ALREADY_RESTARTED", message);
}

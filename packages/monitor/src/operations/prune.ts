import { DEFAULT_RETENTION, type SessionRecord } from "@lifesign/store";
import { type Scope, SupervisorError } from "@lifesign/supervisor";
import { drainSpool } from "../agents/spool.js";
import { assess, judge } from "../assess.js";
import { isConfigError } from "../config/load.js";
import type { Context } from "../context.js";
import { isSystemError, isUnwritable } from "../errors.js";
import { type Gathered, gather } from "../gather.js";
import { sweepPending } from "../policies/pending.js";
import { type Session, toSession } from "../session.js";
import { findOrphans, mirroredStores } from "../sources/orphans.js";
import { isMirrored } from "../sources/watch.js";
import { RECENT } from "./list.js";
import { awaitedNow, erase } from "./remove.js";
import { expiredSessions, retentionOf, takeRetentionTurn } from "./retention.js";

export interface PruneOptions extends Scope {
  /** Only sessions that ended at least this long ago. */
  olderThanMs?: number;
  /** Only sessions past the retention limits, or whose agent has deleted their conversation. */
  expired?: boolean;
  /** Reports what would be removed, and removes nothing. */
  dryRun?: boolean;
  /** Removes mirrored sessions that are gone from their store even when they are most of its mirror. */
  force?: boolean;
}

export interface PruneReport {
  removed: Session[];
  freedBytes: number;
  /** The sessions that could not be removed. */
  failed: string[];
  /** One for each of those, and for each mirrored store that could not be checked. */
  warnings: string[];
}

/** A result that has only just come in has not been read yet. */
const UNREAD_FOR_MS = 600_000;

/** Removes ended sessions and their logs. A live one is never removed, an `unknown` one only if it is an orphan. */
export async function prune(context: Context, options: PruneOptions, unasked = false): Promise<PruneReport> {
  const { project, owner, olderThanMs, expired, dryRun } = options;
  if (!dryRun) context.requireWritable("prune");
  const { store } = context;
  const scope = { project, owner };
  drainSpool(context);
  // Each result, and any restart that it calls for, must be in the store before the files that prove it go.
  const fresh = await assess(context, store.sessions.list({ ...scope, live: true }), { mustSave: !dryRun && !expired });
  const ended = () => {
    const records = [...store.sessions.list({ ...scope, live: false }), ...fresh.map(({ record }) => record)];
    return [...new Map(records.filter(({ ending }) => ending).map((record) => [record.id, record])).values()];
  };
  const now = Date.now();
  const oldEnough = ({ ending }: SessionRecord) =>
    olderThanMs === undefined || now - (ending?.endedAt ?? ending?.noticedAt ?? now) >= olderThanMs;
  const own = expired ? await expiredSessions(context, scope, unasked ? RECENT.count : undefined) : ended();
  // Only its own store can say that a mirrored session is gone.
  const { orphans, warnings } = await findOrphans(context, unasked ? [] : mirroredStores(context), options.force);
  const inScope = (record: SessionRecord) =>
    (project ?? record.project) === record.project && (owner ?? record.owner) === record.owner;
  const gone = orphans.map(({ record }) => record).filter(inScope);
  const awaited = awaitedNow(context);
  const doomed = [...own.filter((record) => !isMirrored(record) && !awaited.has(record.id)), ...gone].filter(oldEnough);

  const unread = ({ ending }: SessionRecord) => unasked && now - (ending?.noticedAt ?? 0) < UNREAD_FOR_MS;

  const assessed = new Map(orphans.map((orphan) => [orphan.record, orphan]));
  const report: PruneReport = { removed: [], freedBytes: 0, failed: [], warnings };
  for (const record of doomed.filter((record) => !unread(record))) {
    try {
      if (!dryRun) await erase(context, record);
      report.removed.push(
        toSession(assessed.get(record) ?? judge(record, (await gather(context, [record]))[0] as Gathered)),
      );
      report.freedBytes += record.logBytes;
    } catch (error) {
      if (!isSystemError(error) && !(error instanceof SupervisorError)) throw error;
      report.failed.push(record.id);
      report.warnings.push(`Session ${record.id} was not removed: ${error.message}`);
    }
  }
  if (!dryRun) {
    context.supervisor.sweep();
    sweepPending(context);
    store.events.trim(Math.max(0, now - (expired ? await retentionOf(context) : DEFAULT_RETENTION).maxAgeMs));
  }
  return report;
}

/** Starting jobs is what fills the disk, so starts apply the retention limits. No daemon is needed for that. */
export async function applyRetentionIfDue(context: Context): Promise<void> {
  try {
    if (takeRetentionTurn(context)) await prune(context, { expired: true }, true);
  } catch (error) {
    // The job has started, and the caller must hear that. A later start tries again, and `doctor` names the cause.
    if (!isSystemError(error) && !isUnwritable(error) && !isConfigError(error)) throw error;
  }
}

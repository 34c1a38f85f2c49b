import { isSystemError } from "@lifesign/internal/system-error";
import { DEFAULT_RETENTION, type SessionRecord } from "@lifesign/store";
import { type Scope, SupervisorError } from "@lifesign/supervisor";
import { sweepPending } from "../backends/job/pending.js";
import { findOrphans, mirroredStores } from "../backends/tracked/orphans.js";
import { assess, currentSessions } from "../core/assess.js";
import { nextAttemptId } from "../core/attempts.js";
import { isConfigError } from "../core/config.js";
import { isUnwritable } from "../core/errors.js";
import { type Assessment, judgeUnstored } from "../core/judge.js";
import { isOpenFailure } from "../core/open-failure.js";
import type { AssessParts, Parts } from "../core/parts.js";
import { isInScope, projectScope } from "../core/project-scope.js";
import type { Session } from "../core/session.js";
import { toSession } from "../core/session-view.js";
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
export async function prune(
  parts: AssessParts & Parts<"home" | "retention" | "supervisor" | "requireWritable"> & Partial<Parts<"caller">>,
  options: PruneOptions,
  automatic = false,
): Promise<PruneReport> {
  const { owner, olderThanMs, expired, dryRun } = options;
  if (!dryRun) parts.requireWritable("prune");
  const { store } = parts;
  const projects = projectScope(parts, options.project, "change");
  const scope = { project: projects.project, owner };
  // Each result, and any restart that it calls for, must be in the store before the files that prove it go.
  const fresh = await assess(parts, currentSessions(parts).list({ ...scope, live: true }), {
    mustSave: !dryRun && !expired,
  });
  const ended = () => {
    const records = [...store.sessions.list({ ...scope, live: false }), ...fresh.map(({ record }) => record)];
    return [...new Map(records.filter(({ ending }) => ending).map((record) => [record.id, record])).values()];
  };
  const now = Date.now();
  const oldEnough = ({ ending }: SessionRecord) =>
    olderThanMs === undefined || now - (ending?.endedAt ?? ending?.noticedAt ?? now) >= olderThanMs;
  const own = expired ? await expiredSessions(parts, scope, automatic ? RECENT.count : undefined) : ended();
  // Only its own store can say that a mirrored session is gone.
  const { orphans, warnings } = await findOrphans(parts, automatic ? [] : mirroredStores(parts), options.force);
  const inScope = (record: SessionRecord) => isInScope(projects, record) && (owner ?? record.owner) === record.owner;
  const gone = orphans.map(({ record }) => record).filter(inScope);
  const awaited = awaitedNow(parts);
  const hasLeftovers = (record: SessionRecord) => Boolean(parts.backends.of(record).leftovers?.(record).length);
  const doomed = [
    ...own.filter(
      (record) => !parts.backends.of(record).isMirror?.(record) && !awaited.has(record.id) && !hasLeftovers(record),
    ),
    ...gone,
  ].filter((record) => oldEnough(record) && isInScope(projects, record));

  // The result of an attempt is no longer the job's once the next attempt has ended too.
  const superseded = (record: SessionRecord) => store.sessions.get(nextAttemptId(record, "all") ?? "")?.ending;
  const unread = (record: SessionRecord) =>
    automatic && now - (record.ending?.noticedAt ?? 0) < UNREAD_FOR_MS && !superseded(record);

  // No limit may take a failure out of the list before someone has dealt with it.
  const inSight = (record: SessionRecord) =>
    expired && isOpenFailure(record) && now - (record.ending?.noticedAt ?? 0) < RECENT.ms;

  const assessed = new Map(orphans.map((orphan) => [orphan.record, orphan]));
  const report: PruneReport = { removed: [], freedBytes: 0, failed: [], warnings };
  for (const record of doomed.filter((record) => !unread(record) && !inSight(record))) {
    try {
      if (!dryRun) await erase(parts, record);
      report.removed.push(toSession(assessed.get(record) ?? ((await judgeUnstored(parts, [record]))[0] as Assessment)));
      report.freedBytes += record.logBytes;
    } catch (error) {
      if (!isSystemError(error) && !(error instanceof SupervisorError)) throw error;
      report.failed.push(record.id);
      report.warnings.push(`Session ${record.id} was not removed: ${error.message}`);
    }
  }
  if (!dryRun) {
    parts.supervisor.sweep();
    sweepPending(parts);
    store.events.trim(Math.max(0, now - (expired ? await retentionOf(parts) : DEFAULT_RETENTION).maxAgeMs));
  }
  return report;
}

/** Starting jobs is what fills the disk, so starts apply the retention limits. No daemon is needed for that. */
export async function applyRetentionIfDue(
  parts: AssessParts & Parts<"home" | "retention" | "supervisor" | "requireWritable">,
): Promise<void> {
  try {
    if (takeRetentionTurn(parts)) await prune(parts, { expired: true }, true);
  } catch (error) {
    // The job has started, and the caller must hear that. A later start tries again, and `doctor` names the cause.
    if (!isSystemError(error) && !isUnwritable(error) && !isConfigError(error)) throw error;
  }
}

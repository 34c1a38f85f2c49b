// Reads what the policies depend on, for `planPolicies`. It decides nothing.
import type { NeededService, PolicyJob, PolicySnapshot, QueueRules } from "@lifesign/reconcile";
import type { SessionRecord } from "@lifesign/store";
import { hasBeenReady } from "../backends/job/health.js";
import { filesSeenAt } from "../backends/job/repetition.js";
import { DEFAULT_QUEUE, tryReadQueues } from "../backends/queued/queues.js";
import { assess } from "../core/assess.js";
import { awaitsStart } from "../core/dependencies.js";
import { detailIfReadable } from "../core/details.js";
import type { Assessment } from "../core/judge.js";
import type { AssessParts, Parts } from "../core/parts.js";
import { hasHealthCheck, repeats } from "../core/policy.js";
import { scheduleOf, waitsForSchedule } from "../core/schedule.js";
import type { Backlog } from "./backlog.js";
import type { CheckRunner } from "./check-runner.js";
import type { Watchers } from "./files/watchers.js";
import { jobsWhoseOwnerEnded } from "./owner.js";
import { needsAfterReboot } from "./reboot.js";

export interface GatheredSnapshot extends PolicySnapshot {
  /** The record of each job, by id. */
  records: ReadonlyMap<string, SessionRecord>;
  /** Why part of it could not be read. That must not hold back the other jobs, so the caller throws these last. */
  failures: unknown[];
}

/** A job whose policy cannot be read in full may still hold a place in a queue. */
function queueOf(record: SessionRecord): string | null {
  const { queue } = (record.details.policy ?? {}) as { queue?: unknown };
  return typeof queue === "string" ? queue : null;
}

/** A job that may be running, from its record alone. */
export function begunJob(record: SessionRecord): Extract<PolicyJob, { phase: "begun" }> {
  const { ready, maxMemoryBytes, restartUnhealthy } = detailIfReadable(record, "policy") ?? {};
  return {
    id: record.id,
    queue: queueOf(record),
    phase: "begun",
    startedAt: record.startedAt,
    health:
      ready && hasHealthCheck(ready)
        ? { hasBeenReady: hasBeenReady(record), timeoutMs: ready.timeoutMs, restartAfter: restartUnhealthy }
        : undefined,
    memory: maxMemoryBytes ? { limitBytes: maxMemoryBytes } : undefined,
  };
}

function assessedJob({ record, verdict, evidence: { queue } }: Assessment, needs?: NeededService[]): PolicyJob {
  if (verdict.state !== "queued" || !queue) return begunJob(record);
  const policy = detailIfReadable(record, "policy") ?? {};
  return {
    id: record.id,
    queue: queue.name,
    phase: "waiting",
    after: queue.after,
    notBefore: queue.notBefore,
    awaitsChange: queue.awaitsChange,
    priority: policy.priority,
    needsAfterReboot: needs,
    schedule: waitsForSchedule(policy) ? scheduleOf(policy) : undefined,
    // A run whose start has been tried was not missed either.
    wasSeenDue: Boolean(detailIfReadable(record, "seenDue") ?? detailIfReadable(record, "setback")),
  };
}

function needsVerdict(record: SessionRecord): boolean {
  return awaitsStart(record) || queueOf(record) !== null || repeats(detailIfReadable(record, "policy") ?? {});
}

/** The rules of these queues. With settings that cannot be read, no queue has any. */
function rulesOf(settings: ReturnType<typeof tryReadQueues>, names: string[]): Map<string, QueueRules> {
  return new Map(settings instanceof Error ? [] : names.map((name) => [name, settings.get(name) ?? DEFAULT_QUEUE]));
}

/**
 * The live jobs, less the backlog that cannot start yet. Only those that wait, are waited for, repeat or hold a place in
 * a queue are assessed, as the others need no verdict.
 */
export async function takeSnapshot(
  parts: AssessParts & Parts<"home" | "supervisor" | "until">,
  backlog: Backlog,
  progress: CheckRunner,
  watchers: Watchers,
): Promise<GatheredSnapshot> {
  const settings = tryReadQueues(parts);
  backlog.catchUp();
  const live = backlog.read(rulesOf(settings, backlog.queues));
  const records = new Map(live.map((record) => [record.id, record]));
  const jobs = new Map<string, PolicyJob>(live.map((record) => [record.id, begunJob(record)]));
  const failures: unknown[] = [];
  try {
    const due = live.filter((record) => needsVerdict(record) || backlog.isAwaited(record.id));
    const assessed = await assess(parts, due, { mustSave: true, directOnly: true });
    const waiting = assessed.filter(({ verdict }) => verdict.state === "queued").map(({ record }) => record);
    const orphans = await jobsWhoseOwnerEnded(parts, waiting);
    const needs = new Map<string, NeededService[] | undefined>();
    for (const record of waiting) needs.set(record.id, await needsAfterReboot(parts, record));
    for (const assessment of assessed) {
      const { record } = assessment;
      records.set(record.id, record);
      if (record.ending) jobs.delete(record.id);
      else
        jobs.set(
          record.id,
          Object.assign(assessedJob(assessment, needs.get(record.id)), { ownerEnded: orphans.has(record.id) }),
        );
    }
    backlog.setAside(assessed, records);
    // An end that was just found may be what a job in the backlog has waited for.
    if (backlog.catchUp()) return await takeSnapshot(parts, backlog, progress, watchers);
  } catch (error) {
    // No job counts as waiting then, so nothing starts. Health checks and memory limits go on.
    failures.push(error);
  }
  await watchers.keepFor(records.values());
  const all = [...jobs.values()];
  for (const job of all) {
    const record = records.get(job.id) as SessionRecord;
    const lastChange = watchers.lastChangeOf(record);
    if (lastChange) job.watch = { since: filesSeenAt(record), lastChange };
    if (job.phase === "begun") job.checks = progress.progressOf(job.id);
  }
  const queues = [...new Set(all.flatMap(({ queue }) => queue ?? []))];
  if (settings instanceof Error && (queues.length > 0 || all.some(({ phase }) => phase === "waiting")))
    failures.push(settings);
  return { jobs: all, queues: rulesOf(settings, queues), records, failures };
}

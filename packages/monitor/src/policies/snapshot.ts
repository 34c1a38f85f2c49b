// Reads what the policies depend on, for `planPolicies`. It decides nothing.
import type { NeededService, PolicyJob, PolicySnapshot, QueueRules } from "@lifesign/reconcile";
import type { SessionRecord } from "@lifesign/store";
import { hasBeenReady } from "../backends/job/health.js";
import { filesSeenAt, repeats } from "../backends/job/repetition.js";
import { DEFAULT_QUEUE, tryReadQueues } from "../backends/queued/queues.js";
import { assess } from "../core/assess.js";
import { awaitsStart } from "../core/dependencies.js";
import { detailIfReadable } from "../core/details.js";
import type { Assessment } from "../core/judge.js";
import type { AssessParts, Parts } from "../core/parts.js";
import { hasHealthCheck } from "../core/policy.js";
import { scheduleOf, waitsForSchedule } from "../core/schedule.js";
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

/** The rules of each queue that one of these jobs is in. */
function rulesOf(parts: Parts<"home">, jobs: PolicyJob[], failures: unknown[]): Map<string, QueueRules> {
  const names = new Set(jobs.flatMap(({ queue }) => queue ?? []));
  const settings = names.size > 0 || jobs.some(({ phase }) => phase === "waiting") ? tryReadQueues(parts) : new Map();
  if (!(settings instanceof Error))
    return new Map([...names].map((name) => [name, settings.get(name) ?? DEFAULT_QUEUE]));
  failures.push(settings);
  return new Map();
}

/** Every live job. Only those that wait, repeat or hold a place in a queue are assessed, as the others need no verdict. */
export async function takeSnapshot(
  parts: AssessParts & Parts<"home" | "supervisor" | "until">,
  progress: CheckRunner,
  watchers: Watchers,
): Promise<GatheredSnapshot> {
  const live = parts.store.sessions.list({ kind: "job", live: true }).reverse();
  const records = new Map(live.map((record) => [record.id, record]));
  const jobs = new Map<string, PolicyJob>(live.map((record) => [record.id, begunJob(record)]));
  const failures: unknown[] = [];
  try {
    const assessed = await assess(parts, live.filter(needsVerdict), { mustSave: true });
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
  return { jobs: all, queues: rulesOf(parts, all, failures), records, failures };
}

// After a reboot, a service that a policy starts again brings back the services that it needs, and starts after them.
import type { NeededService, PolicyJob, PolicyPlan } from "./snapshot.js";

type Waiting = Extract<PolicyJob, { phase: "waiting" }>;

export interface RebootPlan extends Required<Pick<PolicyPlan, "revive" | "hold">> {
  /** The jobs as the other policies should see them. */
  jobs: PolicyJob[];
}

/** A person's stop stands, and a step that succeeded must not run twice. A server may exit with 0 at a shutdown. */
function wasCutOff(need: NeededService): boolean {
  if (need.phase !== "ended" || !need.mayComeBack || need.outcome === "stopped") return false;
  return need.outcome !== "succeeded" || need.hasReadinessCheck;
}

const waitsOnlyForChange = ({ awaitsChange, notBefore }: Waiting) => Boolean(awaitsChange) && notBefore === null;

export function planAfterReboot(jobs: readonly PolicyJob[], now: number): RebootPlan {
  const waiting = new Map(jobs.flatMap((job) => (job.phase === "waiting" ? [[job.id, job] as const] : [])));
  const returning = new Set([...waiting.values()].filter((job) => job.needsAfterReboot && !waitsOnlyForChange(job)));
  for (const { needsAfterReboot = [] } of returning) {
    for (const { id } of needsAfterReboot) {
      const needed = waiting.get(id);
      if (needed?.needsAfterReboot) returning.add(needed);
    }
  }
  const isAwaited = (need: NeededService) => {
    if (need.phase === "begun") return !need.isReady && now < need.readyBy;
    if (need.phase === "ended") return wasCutOff(need);
    const job = waiting.get(need.id);
    // One that has run since the reboot and crashes, or that runs on a schedule, holds nobody up.
    return job === undefined || (returning.has(job) && !job.schedule);
  };
  const needs = [...returning].flatMap(({ needsAfterReboot = [] }) => needsAfterReboot);
  return {
    revive: [...new Set(needs.filter(wasCutOff).map(({ id }) => id))],
    hold: [...returning].flatMap(({ id, needsAfterReboot }) => {
      const need = needsAfterReboot?.find(isAwaited);
      return need ? [{ id, need: need.name }] : [];
    }),
    jobs: jobs.map((job) =>
      job.phase === "waiting" && returning.has(job) && waitsOnlyForChange(job) ? { ...job, awaitsChange: false } : job,
    ),
  };
}

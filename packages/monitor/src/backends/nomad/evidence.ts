import { isDeepStrictEqual } from "node:util";
import { openLog } from "@lifesign/logs";
import type { Sighting } from "@lifesign/nomad";
import type { SessionChanges, SessionRecord } from "@lifesign/store";
import { attemptOf, failureStands } from "../../core/attempts.js";
import { detailIfReadable } from "../../core/details.js";
import type { BackendEvidence, PlannedChange } from "../../core/evidence.js";
import { logFacts } from "../../core/log-facts.js";
import type { Parts } from "../../core/parts.js";
import { queueEvidence } from "../queued/evidence.js";
import type { Clusters } from "./clusters.js";
import { type Placement, placementDetails, placementOf } from "./placement.js";
import { whatMayFollow, withDueTimes } from "./repeats.js";
import { isSealDue } from "./seal.js";

function updatedPlacement(placement: Placement, answer: Sighting): Placement {
  const { verdict, node, allocationId, position, next } = answer;
  const arrived = verdict === "present" || verdict === "ended" || position !== undefined;
  return {
    ...placement,
    job: { ...placement.job, index: placement.job.index ?? (arrived ? 0 : null), ...(position && { position }) },
    node: node ?? placement.node,
    allocationId: allocationId ?? placement.allocationId,
    ...(next && { nextPosition: next.position }),
  };
}

/** Nomad's answer about one job as evidence, with whatever in it is new to the record. */
export function evidenceOfAnswer(record: SessionRecord, placement: Placement, answer: Sighting): BackendEvidence {
  const nomad = updatedPlacement(placement, answer);
  const neverRan = answer.verdict === "ended" && !answer.ran;
  const startedAt = neverRan ? null : (record.startedAt ?? answer.startedAt);
  const learnt: SessionChanges = {
    ...(startedAt !== record.startedAt && { startedAt }),
    ...(!isDeepStrictEqual(nomad, placement) && { details: placementDetails(nomad) }),
  };
  return {
    nomad: { ...answer, awaitedSince: nomad.job.index === null ? (nomad.sentAt ?? record.createdAt) : undefined },
    learnt: Object.keys(learnt).length > 0 ? learnt : undefined,
  };
}

interface PlacedJob {
  record: SessionRecord;
  placement: Placement;
}

/** The failure of a scheduled run is open until Nomad launches the next. */
function closesFailure({ store }: Parts<"store">, { record, placement }: PlacedJob, answer: Sighting): boolean {
  if (!answer.position?.launch.id || placement.job.position?.launch.id) return false;
  const previous = store.sessions.get(attemptOf(record).previous ?? "");
  return previous !== undefined && failureStands(previous);
}

/** Asks one cluster about all of these jobs at once. */
async function askCluster(parts: Parts<"readOnly" | "store">, clusters: Clusters, jobs: PlacedJob[]) {
  const { cluster } = (jobs[0] as PlacedJob).placement;
  // Another process may have stored something newer than the cached answer, which must not then be undone.
  const fresh = jobs.some(({ record }) => clusters.revisions.get(record.id) !== record.revision);
  const answers = await clusters.of(cluster).look(
    jobs.map(({ placement }) => placement.job),
    { fresh },
  );
  const credentialsWork = answers.some(({ verdict, node }) => verdict !== "unknown" || node !== null);
  return jobs.map(({ record, placement }, index) => {
    const { answer, scheduledAt } = withDueTimes(record, answers[index] as Sighting, Date.now());
    const ended = answer.verdict === "ended";
    if (ended) clusters.revisions.delete(record.id);
    else clusters.revisions.set(record.id, record.revision);
    const planned: PlannedChange[] = [];
    if (index === 0 && credentialsWork) planned.push("renew-credentials");
    // A monitor that collects downloads logs in its own rounds.
    if (ended && !clusters.collectedAt) planned.push("download-log");
    if (!parts.readOnly && isSealDue(clusters, record, placement, answer)) planned.push("seal");
    if (!parts.readOnly && closesFailure(parts, { record, placement }, answer)) planned.push("close-failures");
    const log = answer.verdict === "absent" ? undefined : logFacts(openLog(clusters.files.log(record.id)), ended);
    const evidence = { ...evidenceOfAnswer(record, placement, answer), ...whatMayFollow(record, placement) };
    return [record, { ...evidence, scheduledAt, log, planned }] as const;
  });
}

/** The evidence for jobs that wait here. It asks no cluster. */
function unsentEvidence(parts: Parts<"home" | "policyLock">, jobs: PlacedJob[]) {
  const records = jobs.map(({ record }) => record);
  const queues = jobs.length > 0 ? queueEvidence(parts, records) : [];
  return jobs.map(({ record, placement }, index): [SessionRecord, BackendEvidence] => {
    const queue = queues[index];
    // The daemon may have failed for a token that this process has a newer one of.
    const planned: PlannedChange[] = detailIfReadable(record, "setback") ? ["renew-credentials"] : [];
    return [record, { queue: queue && { ...queue, forNomad: true }, ...whatMayFollow(record, placement), planned }];
  });
}

/** Asks each cluster once, for all of these live sessions. */
export async function nomadEvidence(
  parts: Parts<"home" | "readOnly" | "store" | "policyLock">,
  clusters: Clusters,
  records: readonly SessionRecord[],
): Promise<BackendEvidence[]> {
  const byCluster = new Map<string, PlacedJob[]>();
  const unsent: PlacedJob[] = [];
  for (const record of records) {
    const placement = placementOf(record);
    if (placement?.unsent) unsent.push({ record, placement });
    else if (placement) {
      const key = JSON.stringify(placement.cluster);
      byCluster.set(key, [...(byCluster.get(key) ?? []), { record, placement }]);
    }
  }
  const answers = await Promise.all([...byCluster.values()].map((jobs) => askCluster(parts, clusters, jobs)));
  const evidence = new Map<SessionRecord, BackendEvidence>([...answers.flat(), ...unsentEvidence(parts, unsent)]);
  return records.map((record) => evidence.get(record) ?? { unreadable: ["nomad"] });
}

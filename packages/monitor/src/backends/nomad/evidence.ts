import { isDeepStrictEqual } from "node:util";
import { openLog } from "@lifesign/logs";
import type { Sighting } from "@lifesign/nomad";
import type { SessionChanges, SessionRecord } from "@lifesign/store";
import type { BackendEvidence, PlannedChange } from "../../core/evidence.js";
import { logFacts } from "../../core/log-facts.js";
import type { Parts } from "../../core/parts.js";
import type { Clusters } from "./clusters.js";
import { type Placement, placementOf } from "./placement.js";
import { isSealDue } from "./seal.js";

function updatedPlacement(placement: Placement, { verdict, node, allocationId }: Sighting): Placement {
  const arrived = verdict === "present" || verdict === "ended";
  const job = { ...placement.job, index: placement.job.index ?? (arrived ? 0 : null) };
  return { ...placement, job, node: node ?? placement.node, allocationId: allocationId ?? placement.allocationId };
}

/** Nomad's answer about one job as evidence, with whatever in it is new to the record. */
export function evidenceOfAnswer(record: SessionRecord, placement: Placement, answer: Sighting): BackendEvidence {
  const nomad = updatedPlacement(placement, answer);
  const neverRan = answer.verdict === "ended" && !answer.ran;
  const startedAt = neverRan ? null : (record.startedAt ?? answer.startedAt);
  const learnt: SessionChanges = {
    ...(startedAt !== record.startedAt && { startedAt }),
    ...(!isDeepStrictEqual(nomad, placement) && { details: { nomad } }),
  };
  return {
    nomad: { ...answer, awaitedSince: nomad.job.index === null ? record.createdAt : undefined },
    learnt: Object.keys(learnt).length > 0 ? learnt : undefined,
  };
}

interface PlacedJob {
  record: SessionRecord;
  placement: Placement;
}

/** Asks one cluster about all of these jobs at once. */
async function askCluster(parts: Parts<"readOnly">, clusters: Clusters, jobs: PlacedJob[]) {
  const { cluster } = (jobs[0] as PlacedJob).placement;
  // Another process may have stored something newer than the cached answer, which must not then be undone.
  const fresh = jobs.some(({ record }) => clusters.revisions.get(record.id) !== record.revision);
  const answers = await clusters.of(cluster).look(
    jobs.map(({ placement }) => placement.job),
    { fresh },
  );
  const credentialsWork = answers.some(({ verdict, node }) => verdict !== "unknown" || node !== null);
  return jobs.map(({ record, placement }, index) => {
    const answer = answers[index] as Sighting;
    const ended = answer.verdict === "ended";
    if (ended) clusters.revisions.delete(record.id);
    else clusters.revisions.set(record.id, record.revision);
    const planned: PlannedChange[] = [];
    if (index === 0 && credentialsWork) planned.push("renew-credentials");
    // A monitor that collects downloads logs in its own rounds.
    if (ended && !clusters.collectedAt) planned.push("download-log");
    if (!parts.readOnly && isSealDue(clusters, record, placement, answer)) planned.push("seal");
    const log = answer.verdict === "absent" ? undefined : logFacts(openLog(clusters.files.log(record.id)), ended);
    return [record, { ...evidenceOfAnswer(record, placement, answer), log, planned }] as const;
  });
}

/** Asks each cluster once, for all of these live sessions. */
export async function nomadEvidence(
  parts: Parts<"readOnly">,
  clusters: Clusters,
  records: readonly SessionRecord[],
): Promise<BackendEvidence[]> {
  const byCluster = new Map<string, PlacedJob[]>();
  for (const record of records) {
    const placement = placementOf(record);
    const key = JSON.stringify(placement?.cluster);
    if (placement) byCluster.set(key, [...(byCluster.get(key) ?? []), { record, placement }]);
  }
  const answers = await Promise.all([...byCluster.values()].map((jobs) => askCluster(parts, clusters, jobs)));
  const evidence = new Map(answers.flat());
  return records.map((record) => evidence.get(record) ?? { unreadable: ["nomad"] });
}

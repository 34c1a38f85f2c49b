import { isDeepStrictEqual } from "node:util";
import { openLog } from "@lifesign/logs";
import type { Sighting } from "@lifesign/nomad";
import type { SessionChanges, SessionRecord } from "@lifesign/store";
import type { Context } from "../context.js";
import type { Gathered } from "../gather.js";
import { logFacts } from "../log-facts.js";
import { copyHome } from "./copy.js";
import { type Placement, placementOf } from "./placement.js";
import { sealIfDue } from "./seal.js";

export type PlacedEvidence = Pick<Gathered, "nomad" | "learnt" | "log">;

/** Whoever first sees a job's end spends at most this on its log. The daemon, or `logs`, fetches the rest. */
const FIRST_COPY_MS = 2_000;

function updated(placement: Placement, { verdict, node, allocationId }: Sighting): Placement {
  const arrived = verdict === "present" || verdict === "ended";
  const job = { ...placement.job, index: placement.job.index ?? (arrived ? 0 : null) };
  return { ...placement, job, node: node ?? placement.node, allocationId: allocationId ?? placement.allocationId };
}

export function evidenceOf(
  record: SessionRecord,
  placement: Placement,
  sighting: Sighting,
  sealed = false,
): PlacedEvidence {
  const nomad = { ...updated(placement, sighting), ...(sealed && { sealed }) };
  const neverRan = sighting.verdict === "ended" && !sighting.ran;
  const startedAt = neverRan ? null : (record.startedAt ?? sighting.startedAt);
  const learnt: SessionChanges = {
    ...(startedAt !== record.startedAt && { startedAt }),
    ...(!isDeepStrictEqual(nomad, placement) && { details: { nomad } }),
  };
  return {
    nomad: { ...sighting, awaitedSince: nomad.job.index === null ? record.createdAt : undefined },
    learnt: Object.keys(learnt).length > 0 ? learnt : undefined,
  };
}

/** Asks each cluster once, for all of these live sessions. */
export async function nomadEvidence(context: Context, records: readonly SessionRecord[]) {
  const clusters = await context.nomad();
  const byCluster = new Map<string, { record: SessionRecord; placement: Placement }[]>();
  for (const record of records) {
    const placement = placementOf(record);
    const key = JSON.stringify(placement?.cluster);
    if (placement) byCluster.set(key, [...(byCluster.get(key) ?? []), { record, placement }]);
  }
  const evidence = new Map<SessionRecord, PlacedEvidence>();
  const lookAt = async (members: { record: SessionRecord; placement: Placement }[]) => {
    const { placement: first } = members[0] as (typeof members)[number];
    // Another process may have stored something newer than the last answer, which must not then be undone.
    const fresh = members.some(({ record }) => clusters.revisions.get(record.id) !== record.revision);
    const jobs = members.map(({ placement }) => placement.job);
    const sightings = await clusters.of(first.cluster).look(jobs, { fresh });
    if (sightings.some(({ verdict, node }) => verdict !== "unknown" || node !== null)) await clusters.renew(first);
    const take = async ({ record, placement }: (typeof members)[number], index: number) => {
      const sighting = sightings[index] as Sighting;
      const ended = sighting.verdict === "ended";
      if (ended) clusters.revisions.delete(record.id);
      else clusters.revisions.set(record.id, record.revision);
      if (ended && !clusters.collectedAt)
        await copyHome(context, updated(placement, sighting), true, AbortSignal.timeout(FIRST_COPY_MS));
      const log = sighting.verdict === "absent" ? undefined : logFacts(openLog(clusters.files.log(record.id)), ended);
      const sealed = await sealIfDue(context, record, placement, sighting);
      evidence.set(record, { ...evidenceOf(record, placement, sighting, sealed), log });
    };
    await Promise.all(members.map(take));
  };
  await Promise.all([...byCluster.values()].map(lookAt));
  return evidence;
}

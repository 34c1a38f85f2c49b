// Nomad may run a job a second time after its node was disconnected. Sealing a started job prevents that.
import { NomadError, type Sighting } from "@lifesign/nomad";
import type { SessionRecord } from "@lifesign/store";
import type { Parts } from "../../core/parts.js";
import { updateIfWritable } from "../../core/update-session.js";
import type { Clusters } from "./clusters.js";
import { type Placement, placementChange, requirePlacement } from "./placement.js";

/** Most jobs are over by then, and need no sealing. */
const AFTER_MS = 15_000;

/**
 * Whether to seal one of our own jobs now. Any reader does so when it sees the job's node disconnected. The daemon
 * does not wait for that, as this machine may be asleep by then.
 */
export function isSealDue(clusters: Clusters, record: SessionRecord, placement: Placement, answer: Sighting): boolean {
  const { restarts, scheduled } = placement.job;
  if (placement.sealed || restarts || scheduled || record.kind !== "job" || answer.allocationId === null) return false;
  const { sealTimers, collectedAt } = clusters;
  const disconnected = answer.verdict === "unknown";
  if (!disconnected && !(collectedAt && answer.verdict === "present" && answer.state === "running")) {
    sealTimers.delete(record.id);
    return false;
  }
  const now = performance.now();
  const last = sealTimers.get(record.id) ?? { at: now, disconnected: false };
  const isDue = now - last.at >= AFTER_MS || disconnected !== last.disconnected;
  sealTimers.set(record.id, isDue ? { at: now, disconnected } : last);
  return isDue;
}

/** Gives the updated record, if the job was sealed and that could be stored. */
export async function seal(parts: Parts<"store">, clusters: Clusters, record: SessionRecord) {
  const { cluster, job } = requirePlacement(record);
  try {
    if (!(await clusters.of(cluster).seal(job))) return undefined;
  } catch (error) {
    // The verdict does not depend on it, and it is tried again.
    if (error instanceof NomadError) return undefined;
    throw error;
  }
  clusters.sealTimers.delete(record.id);
  return updateIfWritable(parts, record.id, placementChange({ sealed: true }));
}

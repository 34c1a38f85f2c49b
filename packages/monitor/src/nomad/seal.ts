import { NomadError, type Sighting } from "@lifesign/nomad";
import type { SessionRecord } from "@lifesign/store";
import type { Context } from "../context.js";
import type { Placement } from "./placement.js";

/** Most jobs are over by then, and are spared the update. */
const AFTER_MS = 15_000;

/**
 * Seals a job of our own against a second run, if that is due, and gives whether it did. Anyone does so who sees its
 * node disconnected. The daemon does not wait for that, as this machine may be asleep by then.
 */
export async function sealIfDue(context: Context, record: SessionRecord, placement: Placement, seen: Sighting) {
  if (placement.sealed || record.kind !== "job" || context.readOnly || seen.startedAt === null) return false;
  const clusters = await context.nomad();
  const { sealing, collectedAt } = clusters;
  const disconnected = seen.verdict === "unknown";
  if (!disconnected && !(collectedAt && seen.verdict === "present" && seen.state === "running")) {
    sealing.delete(record.id);
    return false;
  }
  const now = performance.now();
  const last = sealing.get(record.id) ?? { at: now, disconnected: false };
  sealing.set(record.id, last);
  if (now - last.at < AFTER_MS && disconnected === last.disconnected) return false;
  sealing.set(record.id, { at: now, disconnected });
  try {
    const sealed = await clusters.of(placement.cluster).seal(placement.job);
    if (sealed) sealing.delete(record.id);
    return sealed;
  } catch (error) {
    // The verdict does not depend on it, and it is tried again.
    if (error instanceof NomadError) return false;
    throw error;
  }
}

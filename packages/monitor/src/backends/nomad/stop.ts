import type { StopCause } from "@lifesign/reconcile";
import type { SessionRecord } from "@lifesign/store";
import type { StopOptions } from "@lifesign/supervisor";
import { nextAttemptId } from "../../core/attempts.js";
import type { StopAnswer } from "../../core/backend.js";
import { detailIfReadable } from "../../core/details.js";
import { ALREADY_ENDED, cannotStop } from "../../core/outside-process.js";
import type { Parts } from "../../core/parts.js";
import { updateIfWritable } from "../../core/update-session.js";
import { cancelStart } from "../queued/backend.js";
import type { Clusters } from "./clusters.js";
import { placementChange, requirePlacement } from "./placement.js";

export async function stopOnNomad(
  parts: Parts<"store">,
  clusters: Clusters,
  record: SessionRecord,
  options: Omit<StopOptions, "owner">,
  cause: StopCause | undefined,
): Promise<StopAnswer> {
  // If a run follows it, the caller goes on to that.
  if (record.ending?.outcome === "lost" && nextAttemptId(record, "by-policy") === undefined)
    return cannotStop("Nomad no longer runs it, but nobody saw its command exit");
  if (record.ending) return ALREADY_ENDED;
  const { cluster, job, unsent } = requirePlacement(record);
  if (unsent) return cancelStart(record, cause);
  if (!job.scheduled && detailIfReadable(record, "policy")?.run)
    updateIfWritable(parts, record.id, placementChange({ stopAsked: true }));
  return { result: await clusters.of(cluster).stop(job, options) };
}

import type { SessionRecord } from "@lifesign/store";
import type { Gathered } from "../../core/evidence.js";
import type { Parts } from "../../core/parts.js";
import type { Clusters } from "./clusters.js";
import { downloadLog } from "./download.js";
import { requirePlacement } from "./placement.js";
import { seal } from "./seal.js";

/** The first process to see a job's end spends at most this on its log. The daemon, or `logs`, fetches the rest. */
const FIRST_DOWNLOAD_MS = 2_000;

/** Makes the changes that were planned while gathering, and gives the record with what they add to it. */
export async function applyNomadChanges(
  parts: Parts<"home" | "readOnly" | "store" | "until">,
  clusters: Clusters,
  record: SessionRecord,
  { planned = [] }: Gathered,
): Promise<SessionRecord> {
  const placement = requirePlacement(record);
  if (planned.includes("renew-credentials")) await clusters.renewCredentials(placement);
  if (planned.includes("seal")) return (await seal(parts, clusters, placement)) ?? record;
  if (!planned.includes("download-log")) return record;
  await downloadLog(parts, clusters, placement, true, AbortSignal.timeout(FIRST_DOWNLOAD_MS));
  const stored = parts.store.sessions.get(record.id);
  return stored?.ending ? stored : record;
}

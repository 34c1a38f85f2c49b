import type { SessionRecord } from "@lifesign/store";
import { attemptOf, closeStandingFailures } from "../../core/attempts.js";
import { isUnwritable } from "../../core/errors.js";
import type { Gathered } from "../../core/evidence.js";
import type { Parts } from "../../core/parts.js";
import type { Clusters } from "./clusters.js";
import { downloadLog } from "./download.js";
import { requirePlacement } from "./placement.js";
import { seal } from "./seal.js";

/** The first process to see a job's end spends at most this on its log. The daemon, or `logs`, fetches the rest. */
const FIRST_DOWNLOAD_MS = 2_000;

function closeEarlierFailures(parts: Parts<"store">, record: SessionRecord): void {
  try {
    closeStandingFailures(parts, attemptOf(record).previous);
  } catch (error) {
    // A reader's answer does not depend on what it can store.
    if (!isUnwritable(error)) throw error;
  }
}

/** Makes the changes that were planned while gathering, and gives the record with what they add to it. */
export async function applyNomadChanges(
  parts: Parts<"home" | "readOnly" | "store" | "until">,
  clusters: Clusters,
  record: SessionRecord,
  { planned = [] }: Gathered,
): Promise<SessionRecord> {
  if (planned.includes("renew-credentials")) await clusters.renewCredentials(requirePlacement(record).cluster);
  if (planned.includes("close-failures")) closeEarlierFailures(parts, record);
  if (planned.includes("seal")) return (await seal(parts, clusters, record)) ?? record;
  if (!planned.includes("download-log")) return record;
  await downloadLog(parts, clusters, record, true, AbortSignal.timeout(FIRST_DOWNLOAD_MS));
  const stored = parts.store.sessions.get(record.id);
  return stored?.ending ? stored : record;
}

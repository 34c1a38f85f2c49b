import { NomadError } from "@lifesign/nomad";
import type { SessionRecord } from "@lifesign/store";
import { MonitorError } from "../../core/errors.js";
import type { Clusters } from "./clusters.js";
import { requirePlacement } from "./placement.js";

/** Has the job's node signal its main process, and gives the node's name. */
export async function signalOnNomad(
  clusters: Clusters,
  record: SessionRecord,
  signal: NodeJS.Signals,
  wholeTree: boolean,
): Promise<string> {
  const { id } = record;
  if (wholeTree)
    throw new MonitorError("NOT_APPLICABLE", `Job ${id} is on Nomad, which signals its main process and not its tree.`);
  const { cluster, node, allocationId } = requirePlacement(record);
  if (record.startedAt === null || !node || !allocationId)
    throw new MonitorError("NOT_RUNNING", `Job ${id} has not been seen to start, so no signal was sent.`);
  try {
    await clusters.of(cluster).signal(allocationId, signal);
    return node;
  } catch (error) {
    if (!(error instanceof NomadError) || error.code === "INVALID_OPTION") throw error;
    if (error.code === "NOMAD_DENIED")
      throw new MonitorError("NOT_PERMITTED", `${error.message} A signal needs the capability alloc-lifecycle.`);
    throw new MonitorError("CANNOT_TELL", `Cannot tell whether job ${id} got the signal. ${error.message}`);
  }
}

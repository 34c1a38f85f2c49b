import type { SessionRecord } from "@lifesign/store";
import type { StartOptions } from "@lifesign/supervisor";
import type { PreparedRestart } from "../../core/backend.js";
import { MonitorError } from "../../core/errors.js";
import type { Parts } from "../../core/parts.js";
import { nextAttemptLabels } from "../job/next-attempt.js";
import type { Clusters } from "./clusters.js";
import { isUnsent } from "./placement.js";
import { requireStart } from "./start-file.js";
import { type SubmitParts, startOn } from "./submit.js";

/** The next attempt is a new job in the same cluster, whichever cluster new jobs go to by now. */
export function prepareNomadRestart(
  parts: SubmitParts & Parts<"requireWritable">,
  clusters: Clusters,
  record: SessionRecord,
  env: StartOptions["env"],
): PreparedRestart {
  if (env) {
    const problem = `Job ${record.id} is on Nomad, which is sent only the variables that were named for it`;
    throw new MonitorError("INVALID_OPTION", `${problem}, so its environment cannot be updated. Run it anew.`);
  }
  const start = requireStart(parts, record.id);
  parts.requireWritable("restart a job");
  const { labels, policy } = nextAttemptLabels(parts, record, undefined, !isUnsent(record));
  const where = { target: clusters.targetOf(start.cluster), reservation: start.options };
  return {
    backend: { start: (job, recordJob) => startOn(parts, clusters, where, job, recordJob) },
    job: { ...start.options, project: start.project, owner: record.owner, labels: { ...start.labels, ...labels } },
    policy,
  };
}

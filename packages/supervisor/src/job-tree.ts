import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Probe, ProcessEntry } from "@lifesign/probe";
import { isLifelineHeld } from "./files/lifeline.js";
import { FILES, JOB_VARIABLE, KEEPER_TITLE } from "./files/names.js";
import { isJobId } from "./folders.js";
import type { JobHandle, Observation } from "./observe.js";
import { jobQuery, type TreeView, viewTree } from "./tree.js";

/** An app that adopted a child is its keeper, but its other children are not the job's, and it takes no signals. */
export function isKeeperProgram(probe: Probe, job: JobHandle): boolean {
  return probe.describe(job.keeper)?.command?.[0] === KEEPER_TITLE;
}

/** A job's processes as seen from outside its keeper. */
export function viewJobTree(probe: Probe, directory: string, job: JobHandle, { report }: Observation): TreeView {
  const command = report?.process ?? job.process ?? null;
  const query = jobQuery(probe, job.id, command);
  if (!isKeeperProgram(probe, job)) return viewTree(probe, query);

  // A subreaper inherits the processes of an inner job whose keeper has died. It spares them by this same rule.
  const isForeign = ({ identity, groupId }: ProcessEntry) => {
    const id = groupId === command?.pid ? undefined : probe.environment(identity)?.[JOB_VARIABLE];
    if (id === undefined || id === job.id || !isJobId(id)) return false;
    return existsSync(join(directory, id, FILES.reserve)) && !isLifelineHeld(join(directory, id));
  };
  return viewTree(probe, query, { keeper: job.keeper, isForeign });
}

import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Probe, ProcessEntry } from "@lifesign/probe";
import { isJobId } from "../files/folders.js";
import { isLifelineHeld } from "../files/lifeline.js";
import { readMembers } from "../files/members.js";
import { FILES, JOB_VARIABLE, KEEPER_TITLE } from "../files/names.js";
import { platform } from "../platform/current.js";
import { jobQuery, type TreeView, viewTree } from "../processes/tree.js";
import type { JobHandle, Observation } from "./observe.js";

/** False for an app that adopted the job: its other children are not the job's, and it must not be signalled. */
export function isKeeperProgram(probe: Probe, job: JobHandle): boolean {
  return probe.describe(job.keeper)?.command?.[0] === KEEPER_TITLE;
}

/** A job's processes as seen from outside its keeper. */
export function viewJobTree(probe: Probe, directory: string, job: JobHandle, { report }: Observation): TreeView {
  const command = report?.process ?? job.process ?? null;
  const query = jobQuery(probe, job.id, command, readMembers(join(directory, job.id), job.keeper));
  if (!platform.keeperHasOnlyJobChildren || !isKeeperProgram(probe, job)) return viewTree(probe, query);

  // The native keeper inherits the processes of a nested job whose keeper has died. It excludes them by this same rule.
  const isForeign = ({ identity, groupId }: ProcessEntry) => {
    const id = groupId === command?.pid ? undefined : probe.environment(identity)?.[JOB_VARIABLE];
    if (id === undefined || id === job.id || !isJobId(id)) return false;
    return existsSync(join(directory, id, FILES.reserve)) && !isLifelineHeld(join(directory, id));
  };
  return viewTree(probe, query, { keeper: job.keeper, isForeign });
}

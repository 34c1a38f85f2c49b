import type { JobHandle, Observation } from "@lifesign/supervisor";
import { logFacts } from "../../core/log-facts.js";
import type { Parts } from "../../core/parts.js";

export interface JobFacts {
  observation: Observation;
  log: ReturnType<typeof logFacts>;
}

/** Reads each job's files and asks about its processes. */
export function readJobs({ supervisor }: Parts<"supervisor">, jobs: readonly JobHandle[]): JobFacts[] {
  return (jobs.length > 0 ? supervisor.observeAll(jobs) : []).map((observation, index) => ({
    observation,
    log: logFacts(supervisor.log((jobs[index] as JobHandle).id), observation.presence === "absent"),
  }));
}

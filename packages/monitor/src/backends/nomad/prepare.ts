// Turns the options of `run` into what is kept of a job on Nomad, and that into what is sent.
import { ENTRIES, firstSet } from "@lifesign/internal/job-options/entries";
import type { SubmitOptions } from "@lifesign/nomad";
import type { StartOptions } from "@lifesign/supervisor";
import { MonitorError } from "../../core/errors.js";
import { type Policy, readPolicy } from "../../core/policy.js";
import type { RunOptions } from "../../core/run-options.js";
import { policyLabels } from "../../core/stored-policy.js";
import { policyOfLabels } from "../job/records.js";
import type { Target } from "./clusters.js";
import type { NomadStart } from "./start-file.js";

export type Reservation = Pick<RunOptions, "cpuMhz" | "memoryBytes" | "node">;

export function refuseLocalOptions(options: Partial<RunOptions>): void {
  const local = firstSet(
    options,
    ENTRIES.filter(({ nomad }) => nomad !== true),
  );
  if (local) throw new MonitorError("INVALID_OPTION", `A job on Nomad cannot have ${local.nomad}.`);
}

export const policyOfStart = ({ labels }: NomadStart): Policy => readPolicy(policyOfLabels(labels)) ?? {};

/** Refuses what Nomad could not do, without asking it. */
export function prepareStart({ nomad }: Target, job: StartOptions, reservation: Reservation): NomadStart {
  const { command, name = null, cwd, env = {}, project = null, owner = null, labels = {} } = job;
  const { cpuMhz, memoryBytes, node } = reservation;
  const options = { name, cwd, timeoutMs: job.timeoutMs ?? undefined, cpuMhz, memoryBytes, node };
  const prepared = nomad.prepare({ ...options, command, env, graceMs: job.graceMs, maxLogBytes: job.maxLogBytes });
  const { id, graceMs, maxLogBytes } = prepared.job;
  const given = Object.entries(env).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]]));
  return {
    id,
    cluster: nomad.cluster,
    submitter: prepared.submitter,
    project,
    owner,
    labels,
    options: { ...options, command: [...command], env: Object.fromEntries(given), graceMs, maxLogBytes },
  };
}

/** The same start for a job that waits here. */
export function asWaiting(start: NomadStart): NomadStart {
  const policy: Policy = { ...policyOfStart(start), on: "nomad" };
  return { ...start, labels: { ...start.labels, ...policyLabels(policy) } };
}

export function submitOptionsOf(start: NomadStart): SubmitOptions {
  return { ...start.options, id: start.id, restart: policyOfStart(start).restart };
}

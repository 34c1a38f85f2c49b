import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Api, Call } from "../api/api.js";
import { clusterKeys } from "../api/keys.js";
import { type JobStub, jobList, registration } from "../api/schemas.js";
import { hasCode, NomadError, nomadError } from "../errors.js";
import { type CheckedOptions, checkOptions, type Job, type JobOptions, nomadIdOf, traitsOf } from "./job.js";
import { submitter } from "./label.js";
import { specificationOf } from "./specification.js";

export interface SubmitOptions extends JobOptions {
  /** From `prepare`. While Nomad has a job with this id, no second one is made. */
  id?: string;
  /** Called before the job is sent, to record it. If it throws, nothing is sent. */
  onIntent?: (job: Job, about: { submitter: string }) => unknown;
  /** How long each of the three tries may take. The default is 10,000. */
  attemptMs?: number;
  signal?: AbortSignal;
}

const ATTEMPTS = 3;
const RETRY_MS = 500;

/** Removes the job's environment from an error, since an admission rule may quote the job that it refuses. */
function withoutValues({ code, detail }: NomadError, { env }: CheckedOptions): NomadError {
  const quoted = /LIFESIGN_LAUNCH|lifesign_dir|export \w+=/.exec(detail);
  const values = env.map(({ value }) => value).filter((value) => value.length >= 8);
  const kept = quoted ? `${detail.slice(0, quoted.index)}…` : detail;
  return nomadError(
    code,
    values.reduce((text, value) => text.replaceAll(value, "…"), kept),
  );
}

/** Checks the options without asking Nomad, and gives the job as it is before it is sent. */
export function prepare(options: JobOptions & { id?: string }): { job: Job; submitter: string } {
  const { id = randomBytes(6).toString("hex") } = options;
  return { job: { id, clusterKeys: [], index: null, ...traitsOf(checkOptions(options)) }, submitter: submitter() };
}

/** The job with this id, if Nomad has it. */
export async function findJob(api: Api, id: string, call: Call): Promise<JobStub | undefined> {
  const { value } = await api.json("/v1/jobs", jobList, { ...call, query: { prefix: nomadIdOf(id) } });
  return value?.[0];
}

/** Launches a scheduled job now, besides its times. It is not tried again, as that could launch it twice. */
export async function launchNow(api: Api, { id }: Job): Promise<void> {
  await api.bytes(`/v1/job/${nomadIdOf(id)}/periodic/force`, { method: "PUT" });
}

export async function submit(api: Api, options: SubmitOptions): Promise<Job> {
  const { onIntent, attemptMs: timeoutMs, signal } = options;
  const checked = checkOptions(options);
  const prepared = prepare(options);
  const { id } = prepared.job;
  const find = () => findJob(api, id, { timeoutMs, signal });
  // A wrong address or token shows here, while it is still certain that nothing was sent.
  const earlier = await find();
  const job = { ...prepared.job, clusterKeys: await clusterKeys(api, { timeoutMs, signal }) };
  await onIntent?.(job, { submitter: prepared.submitter });

  // Index 0 means "only if there is no such job", so a second try can neither double nor revive the first.
  const body = { Job: specificationOf(id, checked, api.cluster), EnforceIndex: true, JobModifyIndex: 0 };
  for (let attempt = 1; ; attempt++) {
    try {
      const arrived = attempt > 1 ? await find() : options.id !== undefined && earlier;
      if (arrived) return { ...job, index: arrived.CreateIndex };
      const { value } = await api.json("/v1/jobs", registration, { method: "PUT", body, timeoutMs, signal });
      return { ...job, index: value.JobModifyIndex };
    } catch (error) {
      if (!(error instanceof NomadError)) throw error;
      const failure = withoutValues(error, checked);
      // After a try without an answer, no refusal proves that the job is not there.
      if (attempt === 1 && !hasCode(error, "NOMAD_UNANSWERED")) throw failure;
      if (attempt === ATTEMPTS)
        throw nomadError("START_UNCONFIRMED", `cannot tell whether job ${id} was submitted`, failure.message);
      await sleep(RETRY_MS * attempt, undefined, { signal: api.until(signal) });
    }
  }
}

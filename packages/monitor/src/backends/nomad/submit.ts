import { type Job, type JobOptions, NomadError } from "@lifesign/nomad";
import type { StartOptions } from "@lifesign/supervisor";
import { assessOne } from "../../core/assess.js";
import type { RecordJob } from "../../core/backend.js";
import type { AssessParts, Parts } from "../../core/parts.js";
import type { RunOptions } from "../../core/run-options.js";
import type { Clusters, Target } from "./clusters.js";
import { enqueue } from "./enqueue.js";
import { policyOfStart, prepareStart, type Reservation, refuseLocalOptions, submitOptionsOf } from "./prepare.js";
import { prepareFiles } from "./record.js";
import { scheduleForNomad } from "./schedule.js";
import { refusal, send } from "./send.js";
import { type NomadStart, recordOfStart, writeStart } from "./start-file.js";

export type SubmitParts = AssessParts & Parts<"home" | "ensureDaemon">;

interface Submission {
  target: Target;
  start: NomadStart;
  schedule: JobOptions["schedule"];
  /** Awaited once Nomad has answered, and before the job is recorded. */
  beforeRecord(): Promise<void>;
  recordJob: RecordJob;
}

/** The record is made before the job is sent, so none ever runs without one. */
async function submit(parts: SubmitParts, { files }: Clusters, submission: Submission): Promise<Job> {
  const { target, start, schedule, beforeRecord, recordJob } = submission;
  let isRecorded = false;
  async function onIntent(job: Job) {
    await beforeRecord();
    parts.store.transaction(() => {
      const record = recordJob(recordOfStart(start, job));
      files.saveCredentials(target.connection);
      writeStart(parts, start);
      prepareFiles(parts, files, record);
    });
    isRecorded = true;
  }
  try {
    return await send(parts, target, { ...submitOptionsOf(start), schedule, onIntent });
  } catch (error) {
    if (!(error instanceof NomadError) || error.code === "INVALID_OPTION") throw error;
    if (error.code === "START_UNCONFIRMED")
      throw new NomadError(error.code, `${error.message} \`lifesign show ${start.id}\` tells once Nomad answers.`);
    if (isRecorded) await assessOne(parts, start.id, refusal(error));
    throw new NomadError(error.code, `Nothing was submitted. ${error.message}`);
  }
}

async function launchNow({ nomad }: Target, job: Job): Promise<void> {
  try {
    await nomad.launchNow(job);
  } catch (error) {
    if (!(error instanceof NomadError)) throw error;
    const problem = `Job ${job.id} keeps the schedule, but may not have been run now.`;
    throw new NomadError("START_UNCONFIRMED", `${problem} ${error.message}`);
  }
}

/** Submits a job, or queues it here if it waits for something that Nomad cannot. Gives its id. */
export async function startOn(
  parts: SubmitParts,
  clusters: Clusters,
  { target, reservation }: { target: Target; reservation: Reservation },
  job: StartOptions,
  recordJob: RecordJob,
): Promise<string> {
  const start = prepareStart(target, job, reservation);
  const policy = policyOfStart(start);
  const schedule = scheduleForNomad(policy, Date.now());
  const beforeRecord = async () => {
    await parts.ensureDaemon?.();
    await job.beforeStart?.(() => undefined);
  };
  if (!schedule && (policy.queue || policy.after || policy.notBefore)) {
    await enqueue(parts, clusters, { target, starts: [start], beforeRecord, recordJob });
    return start.id;
  }
  const submitted = await submit(parts, clusters, { target, start, schedule, beforeRecord, recordJob });
  if (schedule && policy.run?.extra) await launchNow(target, submitted);
  return start.id;
}

export function startNew(
  parts: SubmitParts,
  clusters: Clusters,
  job: StartOptions,
  recordJob: RecordJob,
  asked: Partial<RunOptions> = {},
): Promise<string> {
  refuseLocalOptions(asked);
  return startOn(parts, clusters, { target: clusters.forNewJobs(), reservation: asked }, job, recordJob);
}

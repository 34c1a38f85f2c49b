import { ENTRIES, firstSet } from "@lifesign/internal/job-options/entries";
import { type Job, NomadError } from "@lifesign/nomad";
import type { StartOptions } from "@lifesign/supervisor";
import { assessOne } from "../../core/assess.js";
import type { RecordJob } from "../../core/backend.js";
import { MonitorError } from "../../core/errors.js";
import type { AssessParts, Parts } from "../../core/parts.js";
import type { RunOptions } from "../../core/run-options.js";
import { updateIfWritable } from "../../core/update-session.js";
import { fieldsOfJob } from "../job/records.js";
import type { Clusters } from "./clusters.js";
import { requirePlacement } from "./placement.js";
import { newPlacement, prepareFiles } from "./record.js";

function refuseLocalOptions(options: Partial<RunOptions>): void {
  const local = firstSet(
    options,
    ENTRIES.filter(({ nomad }) => nomad !== true),
  );
  if (local) throw new MonitorError("INVALID_OPTION", `A job on Nomad cannot have ${local.nomad}.`);
}

/** The job has been submitted whether or not this can be stored, and the next assessment confirms it too. */
function confirm(parts: Parts<"store">, job: Job): void {
  updateIfWritable(parts, job.id, (record) => ({
    details: { nomad: { ...requirePlacement(record), job: { ...job } } },
  }));
}

/** The record is made before the job is sent, so none ever runs without one. Gives its id. */
export async function submit(
  parts: AssessParts & Parts<"home" | "ensureDaemon">,
  clusters: Clusters,
  { command, name = null, cwd, env, graceMs, maxLogBytes, project = null, owner = null, labels = {} }: StartOptions,
  recordJob: RecordJob,
  asked: Partial<RunOptions> = {},
): Promise<string> {
  refuseLocalOptions(asked);
  const { connection, nomad } = clusters.named();
  const { cpuMhz, memoryBytes, node } = asked;
  let recorded: string | undefined;
  async function onIntent(job: Job, { submitter }: { submitter: string }) {
    await parts.ensureDaemon?.();
    const fields = fieldsOfJob({ id: job.id, name, command: [...command], cwd: "", project, owner, labels });
    const placement = newPlacement(nomad.cluster, job, submitter);
    parts.store.transaction(() => {
      const record = recordJob({
        ...fields,
        cwd: cwd ?? null,
        state: "queued",
        details: { ...fields.details, nomad: placement },
      });
      clusters.files.saveCredentials(connection);
      prepareFiles(parts, clusters.files, record);
    });
    recorded = job.id;
  }
  try {
    const job = await nomad.submit({
      command,
      name,
      cwd,
      env,
      graceMs,
      maxLogBytes,
      cpuMhz,
      memoryBytes,
      node,
      onIntent,
    });
    confirm(parts, job);
    return job.id;
  } catch (error) {
    if (!(error instanceof NomadError) || error.code === "INVALID_OPTION") throw error;
    if (error.code === "START_UNCONFIRMED") {
      throw new NomadError(error.code, `${error.message} \`lifesign show ${recorded}\` tells once Nomad answers.`);
    }
    if (recorded) {
      const nothing = { node: null, ran: false, exit: null, stop: null, oomKilled: false, endedAt: Date.now() };
      const refusal = { ...nothing, verdict: "ended", detail: error.detail } as const;
      await assessOne(parts, recorded, { add: { nomad: refusal } });
    }
    throw new NomadError(error.code, `Nothing was submitted. ${error.message}`);
  }
}

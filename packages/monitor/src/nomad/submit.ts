import { type Job, NomadError } from "@lifesign/nomad";
import type { NewSession, SessionRecord } from "@lifesign/store";
import type { StartOptions } from "@lifesign/supervisor";
import { amend } from "../amend.js";
import { assessOne } from "../assess.js";
import type { Context } from "../context.js";
import { isUnwritable, MonitorError } from "../errors.js";
import { fieldsOfJob } from "../job-records.js";
import type { RunOptions } from "../operations/run.js";
import { placementOf } from "./placement.js";
import { newPlacement, prepareFiles } from "./record.js";

const NOT_ON_NOMAD: Partial<Record<keyof RunOptions, string>> = {
  timeoutMs: "a timeout, which Nomad does not enforce; `timeout` on the node can",
  keepChildren: "its children kept: Nomad ends a job when its command exits",
  ready: "readiness checks; waiting for a line of its log works",
  restart: "a restart policy: it runs at most once",
  queue: "a queue: Nomad holds it until there is room",
  after: "other sessions to wait for",
  maxMemoryBytes: "a memory limit from lifesign; reserve its memory instead",
  for: "a session that it works for",
};

function refuseLocalOptions(options: RunOptions): void {
  for (const [name, what] of Object.entries(NOT_ON_NOMAD)) {
    const value = options[name as keyof RunOptions];
    if (Array.isArray(value) ? value.length > 0 : value)
      throw new MonitorError("INVALID_OPTION", `A job on Nomad cannot have ${what}.`);
  }
}

function confirm(context: Context, job: Job): void {
  try {
    amend(context, job.id, (record) => {
      const placement = placementOf(record);
      return placement ? { details: { nomad: { ...placement, job: { ...job } } } } : {};
    });
  } catch (error) {
    // The job has been submitted, and the caller must hear that. The next look confirms it too.
    if (!isUnwritable(error)) throw error;
  }
}

/** The record is made before the job is sent, so none ever runs without one. Gives its id. */
export async function submit(
  context: Context,
  asked: RunOptions,
  { command, name = null, cwd, env, graceMs, maxLogBytes, project = null, owner = null, labels = {} }: StartOptions,
  admit: (fields: NewSession) => SessionRecord,
): Promise<string> {
  refuseLocalOptions(asked);
  const clusters = await context.nomad();
  const { connection, nomad } = clusters.named();
  const { cpuMhz, memoryBytes, node } = asked;
  let recorded: string | undefined;
  async function onIntent(job: Job, { submitter }: { submitter: string }) {
    await context.ensureDaemon?.();
    const fields = fieldsOfJob({ id: job.id, name, command: [...command], cwd: "", project, owner, labels });
    const placement = newPlacement(nomad.cluster, job, submitter);
    context.store.transaction(() => {
      const record = admit({
        ...fields,
        cwd: cwd ?? null,
        state: "queued",
        details: { ...fields.details, nomad: placement },
      });
      clusters.files.keepCredentials(connection);
      prepareFiles(context, clusters.files, record);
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
    confirm(context, job);
    return job.id;
  } catch (error) {
    if (!(error instanceof NomadError) || error.code === "INVALID_OPTION") throw error;
    if (error.code === "START_UNCONFIRMED") {
      throw new NomadError(error.code, `${error.message} \`lifesign show ${recorded}\` tells once Nomad answers.`);
    }
    if (recorded) {
      const nothing = { node: null, ran: false, exit: null, stop: null, oomKilled: false, endedAt: Date.now() };
      const refusal = { ...nothing, verdict: "ended", detail: error.message.replace(/\.$/, "") } as const;
      await assessOne(context, recorded, { add: { nomad: refusal } });
    }
    throw new NomadError(error.code, `Nothing was submitted. ${error.message}`);
  }
}

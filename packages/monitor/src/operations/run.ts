import { type SessionRecord, StoreError } from "@lifesign/store";
import { type Job, type StartedJob, type StartOptions, SupervisorError } from "@lifesign/supervisor";
import { callingAgent } from "../agents/owner.js";
import { amend } from "../amend.js";
import { assessOne } from "../assess.js";
import type { Context } from "../context.js";
import { detail } from "../details.js";
import { isUnwritable, MonitorError } from "../errors.js";
import { recordOfJob } from "../job-records.js";
import { requireFreeKey } from "../keys.js";
import { projectOf } from "../project.js";
import { assessRef } from "../resolve.js";
import { type Session, toSession } from "../session.js";
import { applyRetentionIfDue } from "./prune.js";
import { stop, unconfirmed } from "./stop.js";

export interface RunOptions extends Omit<StartOptions, "labels" | "onIntent"> {
  /** Joins the command's words into one line for `sh`; with "pipefail", for `bash -o pipefail`. */
  shell?: boolean | "pipefail";
  /** The default is the id of the agent session that this process runs within, if any. Null is no owner. */
  owner?: string | null;
  /** Lets `stopOrphans`, which the daemon calls, stop the job once the session that owns it has ended. */
  stopWithOwner?: boolean;
  /** A session that counts as working while this job's command runs. */
  for?: string;
  /** Refuses to start, with `KEY_HELD`, while a session with this key has not ended. */
  key?: string;
}

function throughShell(command: readonly string[], shell: true | "pipefail"): string[] {
  const line = command.join(" ");
  if (!line.trim()) throw new MonitorError("INVALID_OPTION", "The shell line is empty.");
  return [...(shell === "pipefail" ? ["bash", "-o", "pipefail"] : ["/bin/sh"]), "-c", line];
}

async function liveSession(context: Context, ref: string): Promise<SessionRecord> {
  const { record } = await assessRef(context, ref);
  if (record.ending) throw new MonitorError("NOT_RUNNING", `Nothing was started: session ${record.id} has ended.`);
  return record;
}

async function ownership(context: Context, { owner: given, stopWithOwner }: RunOptions) {
  const owner = given === undefined ? (callingAgent(context, process.env)?.id ?? null) : given;
  if (!stopWithOwner) return { owner };
  if (owner === null) {
    throw new MonitorError(
      "INVALID_OPTION",
      "To stop with its owner, a job must be started from within an agent session, or name a session as its owner.",
    );
  }
  const { id, process: identity } = await liveSession(context, owner);
  return { owner: id, tie: JSON.stringify({ id, process: identity }) };
}

export async function run(context: Context, options: RunOptions): Promise<Session> {
  const { shell, stopWithOwner: _, for: served, key, ...rest } = options;
  const { owner, tie } = await ownership(context, options);
  if (tie) await context.ensureDaemon?.();
  return start(context, {
    ...rest,
    owner,
    project: options.project === undefined ? projectOf(options.cwd ?? ".") : options.project,
    command: shell ? throughShell(options.command, shell) : options.command,
    labels: {
      ...(shell && { shell: String(shell) }),
      ...(key !== undefined && { key }),
      ...(tie && { stopWithOwner: tie }),
      ...(served !== undefined && { for: (await liveSession(context, served)).id }),
    },
  });
}

function registerAsActivity({ store }: Context, { id, name, labels, process }: StartedJob): void {
  try {
    if (labels.for) store.activities.register({ sessionId: labels.for, process, label: `job ${name ?? id}` });
  } catch (error) {
    // The job has started, and the caller must hear that.
    if (!isUnwritable(error) && !(error instanceof StoreError && error.code === "SESSION_NOT_FOUND")) throw error;
  }
}

/** The record is made before the start is committed, so no process ever runs without one. */
async function start(context: Context, options: StartOptions, alongside?: (job: Job) => void): Promise<Session> {
  context.requireWritable("start a job");
  await requireFreeKey(context, options.labels?.key);
  const { store } = context;
  let record: SessionRecord | undefined;
  const onIntent = (job: Job) => {
    record = store.transaction(() => {
      alongside?.(job);
      return store.sessions.create(recordOfJob(job));
    });
  };
  try {
    const job = await context.supervisor.start({ ...options, onIntent });
    registerAsActivity(context, job);
    const session = toSession(await assessOne(context, job.id));
    await applyRetentionIfDue(context);
    return session;
  } catch (error) {
    if (record && error instanceof SupervisorError && error.code === "START_NOT_RECORDED") withdraw(context, record);
    throw error;
  }
}

function withdraw({ store }: Context, { id, revision }: SessionRecord): void {
  try {
    store.sessions.remove(id, revision);
  } catch (error) {
    if (!isUnwritable(error)) throw error;
  }
}

export interface RestartOptions {
  graceMs?: number;
  /** Replaces the recorded environment, whole. */
  env?: StartOptions["env"];
}

/** Stops a job if it lives, then starts it again as a new session. Each run keeps its own result and log. */
export async function restart(context: Context, ref: string, { graceMs, env }: RestartOptions): Promise<Session> {
  const { record } = await assessRef(context, ref);
  if (!record.keeper)
    throw new MonitorError("NOT_APPLICABLE", `Session ${record.id} is not a job, so it cannot be restarted.`);
  // Read first: a job whose recipe is lost is better left running.
  const { id, createdAt: _, keeper: __, keeperKind: ___, labels, ...recipe } = context.supervisor.get(record.id);
  const options = { ...recipe, labels: { ...labels, restartOf: id }, env: env ?? context.supervisor.environment(id) };

  if (labels.stopWithOwner) await context.ensureDaemon?.();
  const stopped = await stop(context, id, { graceMs });
  if (stopped.verdict !== "stopped") throw unconfirmed(stopped, "so it was not started again");
  const earlier = detail(record, "restartedAs");
  if (earlier && context.store.sessions.get(earlier)) await assessOne(context, earlier);

  const claim = (job: Job) =>
    amend(context, id, (current) => {
      const rival = context.store.sessions.get(detail(current, "restartedAs") ?? "");
      if (rival && !rival.ending) {
        throw new MonitorError(
          "ALREADY_RESTARTED",
          `Job ${id} has already been restarted as ${rival.id}, which has not ended.`,
        );
      }
      return { details: { restartedAs: job.id } };
    });
  return start(context, options, claim);
}

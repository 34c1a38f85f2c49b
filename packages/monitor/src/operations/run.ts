import type { SessionRecord } from "@lifesign/store";
import { type Job, type StartOptions, SupervisorError } from "@lifesign/supervisor";
import { amend, assessOne, isUnwritable } from "../assess.js";
import type { Context } from "../context.js";
import { detail } from "../details.js";
import { MonitorError } from "../errors.js";
import { recordOfJob } from "../job-records.js";
import { projectOf } from "../project.js";
import { assessRef } from "../resolve.js";
import { type Session, toSession } from "../session.js";
import { applyRetentionIfDue } from "./prune.js";
import { stop, unconfirmed } from "./stop.js";

export interface RunOptions extends Omit<StartOptions, "labels" | "onIntent"> {
  /** Joins the command's words into one line for `sh`; with "pipefail", for `bash -o pipefail`. */
  shell?: boolean | "pipefail";
}

export async function run(context: Context, { shell, ...options }: RunOptions): Promise<Session> {
  const project = options.project === undefined ? projectOf(options.cwd ?? ".") : options.project;
  if (!shell) return start(context, { ...options, project });
  const line = options.command.join(" ");
  if (!line.trim()) throw new MonitorError("INVALID_OPTION", "The shell line is empty.");
  const interpreter = shell === "pipefail" ? ["bash", "-o", "pipefail"] : ["/bin/sh"];
  return start(context, {
    ...options,
    project,
    command: [...interpreter, "-c", line],
    labels: { shell: String(shell) },
  });
}

/** The record is made before the start is committed, so no process ever runs without one. */
async function start(context: Context, options: StartOptions, alongside?: (job: Job) => void): Promise<Session> {
  context.requireWritable("start a job");
  const { store } = context;
  let record: SessionRecord | undefined;
  const onIntent = (job: Job) => {
    record = store.transaction(() => {
      alongside?.(job);
      return store.sessions.create(recordOfJob(job));
    });
  };
  try {
    const { id } = await context.supervisor.start({ ...options, onIntent });
    const session = toSession(await assessOne(context, id));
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

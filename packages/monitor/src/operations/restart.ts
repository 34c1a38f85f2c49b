import { existsSync } from "node:fs";
import type { Json, SessionRecord } from "@lifesign/store";
import { type StartOptions, SupervisorError } from "@lifesign/supervisor";
import { nextAttemptOptions } from "../backends/job/next-attempt.js";
import { handleOf } from "../backends/job/records.js";
import { assess } from "../core/assess.js";
import { attemptDetails, closeStandingFailures, nextAttemptId } from "../core/attempts.js";
import type { PreparedRestart } from "../core/backend.js";
import { detail } from "../core/details.js";
import { MonitorError, refuseIf } from "../core/errors.js";
import type { Parts, ResolveParts } from "../core/parts.js";
import { needsDaemon } from "../core/policy.js";
import { assessRef } from "../core/resolve.js";
import type { Session } from "../core/session.js";
import { updateIfWritable, updateSession } from "../core/update-session.js";
import { awaitReady } from "./ready.js";
import { alreadyRestarted, attemptToRestart } from "./restart-target.js";
import { start } from "./start.js";
import { stop, unconfirmedStopError } from "./stop.js";

export interface RestartOptions {
  graceMs?: number;
  /** Replaces the recorded environment, whole. It is refused for a project's service. */
  env?: StartOptions["env"];
  /** If the job has readiness checks, waits for them as `awaitReady` does. */
  awaitReady?: boolean;
  /** Refuses an attempt that another has replaced, so that a repeated request cannot run the job again. */
  ifLatest?: boolean;
}

/** Links an ended attempt to its replacement. Of two restarts at once, this refuses the second. */
function linkAttempts(parts: Parts<"store">, id: string, nextId: string): void {
  updateSession(parts, id, (current) => {
    const rival = parts.store.sessions.get(nextAttemptId(current, "all") ?? "");
    // A person's restart counts even if its attempt has already ended.
    if (rival && (!rival.ending || !nextAttemptId(current, "by-policy"))) throw alreadyRestarted(id, rival);
    return { details: attemptDetails({ next: { type: "attempt", id: nextId, byPolicy: false } }) };
  });
  closeStandingFailures(parts, id);
}

/** A live job is better left running than replaced by an attempt that cannot start. */
function refuseHopelessRestart(
  { supervisor, store }: Parts<"supervisor" | "store">,
  record: SessionRecord,
  job: StartOptions & { cwd: string },
): void {
  const leftAlone = (why: string) => new MonitorError("NOT_APPLICABLE", `Job ${record.id} was left as it is: ${why}.`);
  if (!existsSync(job.cwd)) throw leftAlone(`its folder ${job.cwd} is gone`);
  try {
    // A job that still waits for others may need them to build its program.
    if (record.startedAt !== null) supervisor.checkStart(job);
  } catch (error) {
    throw error instanceof SupervisorError && error.code === "START_FAILED" ? leftAlone(error.detail) : error;
  }
  // Throws now, and not after the stop, if the database is locked or read-only.
  store.transaction(() => undefined);
}

function prepareLocalRestart(
  parts: Parts<"home" | "supervisor" | "store" | "backends" | "requireWritable">,
  record: SessionRecord,
  env: StartOptions["env"],
): PreparedRestart {
  const { options: job, policy } = nextAttemptOptions(parts, record, undefined, env);
  parts.requireWritable("restart a job");
  if (record.ending === null) refuseHopelessRestart(parts, record, job);
  return { backend: parts.backends.forStart(policy), job, policy };
}

/** Gives the id of the attempt that was stopped. One that a concurrent prune has removed counts as stopped. */
async function stopAttempt(
  parts: ResolveParts & Parts<"supervisor" | "requireWritable">,
  record: SessionRecord,
  graceMs: number | undefined,
): Promise<string> {
  try {
    const stopped = await stop(parts, record.id, { graceMs });
    // A job that is lost on a cluster can never be confirmed as stopped, and running it again is what was asked for.
    const wasOver = record.ending !== null && stopped.session.id === record.id;
    if (stopped.verdict !== "stopped" && !wasOver) throw unconfirmedStopError(stopped, "so it was not started again");
    return stopped.session.id;
  } catch (error) {
    if (!(error instanceof MonitorError && error.code === "SESSION_NOT_FOUND")) throw error;
    // A forced removal can take the record of a job that was never proved gone.
    const handle = handleOf(record);
    const result = handle && (await parts.supervisor.stop(handle, { graceMs }));
    if (result && result.verdict !== "stopped") throw error;
    return record.id;
  }
}

/** Stops a job if it lives, then starts it again as a new session. Each attempt keeps its own result and log. */
export async function restart(
  parts: ResolveParts & Parts<"home" | "retention" | "supervisor" | "ensureDaemon" | "until" | "requireWritable">,
  ref: string,
  { graceMs, env, awaitReady: waits, ifLatest }: RestartOptions,
  /** Runs in the transaction that records the new attempt. If it throws, nothing starts. */
  beforeLink?: () => void,
): Promise<Session> {
  const named = await assessRef(parts, ref);
  refuseIf(named.backend.refusal(named.record, "restart"));
  const record = await attemptToRestart(parts, named.record, ifLatest);
  // `up` would go on believing that the service has the variables of its file.
  if (env && detail(record, "policy")?.tags?.service) {
    const advice = "Use `lifesign down` and `up` on it instead.";
    throw new MonitorError("INVALID_OPTION", `A service would lose its file's variables. ${advice}`);
  }
  // Read first: a job whose options are lost is better left running.
  const { backend, job, policy } =
    (await named.backend.prepareRestart?.(record, env)) ?? prepareLocalRestart(parts, record, env);
  const stopWithOwner = detail(record, "stopWithOwner") !== undefined;
  if (needsDaemon({ ...detail(record, "policy"), stopWithOwner })) await parts.ensureDaemon?.();

  let { id } = record;
  const noteRestart = (restartingBy: Json) => updateIfWritable(parts, record.id, () => ({ details: { restartingBy } }));
  const stopPrevious = async (releaseSpace?: () => void) => {
    noteRestart(record.ending ? null : { ...parts.probe.self() });
    id = await stopAttempt(parts, record, graceMs);
    releaseSpace?.();
    // An earlier replacement may have ended unnoticed, and must not count as a rival then.
    const attempts = [id, nextAttemptId(record, "all") ?? ""].flatMap((id) => parts.store.sessions.get(id) ?? []);
    await assess(parts, attempts, { mustSave: true });
  };
  const session = await start(parts, {
    backend,
    job,
    stopPrevious,
    onRecord(nextId) {
      beforeLink?.();
      linkAttempts(parts, id, nextId);
    },
  }).finally(() => noteRestart(null));
  return waits && policy.ready ? awaitReady(parts, session.id, {}) : session;
}

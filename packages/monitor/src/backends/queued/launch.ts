import { isSystemError } from "@lifesign/internal/system-error";
import type { SessionRecord } from "@lifesign/store";
import { type Job, SupervisorError } from "@lifesign/supervisor";
import { assess } from "../../core/assess.js";
import { attemptOf, closeStandingFailures } from "../../core/attempts.js";
import { awaitsStart } from "../../core/dependencies.js";
import { detail, detailIfReadable } from "../../core/details.js";
import { MonitorError } from "../../core/errors.js";
import type { CallerKnowledge } from "../../core/evidence.js";
import type { AssessParts, Parts } from "../../core/parts.js";
import { updateIfWritable, updateSession } from "../../core/update-session.js";
import { readPending, removePending } from "../job/pending.js";
import { committedJob } from "../job/records.js";
import { registerAsActivity } from "../job/start.js";
import { readQueues } from "./queues.js";

/** The job was stopped, or its queue paused, after its start was planned. */
export class NoLongerDue extends Error {}

/** Call it in the transaction that records the start of a queued job. If it throws, the job must not start. */
export function claimStart(parts: Parts<"home" | "store">, record: SessionRecord): void {
  const { queue } = detail(record, "policy") ?? {};
  if (!awaitsStart(record) || record.keeper || (queue && readQueues(parts).get(queue)?.paused)) throw new NoLongerDue();
  closeStandingFailures(parts, attemptOf(record).previous);
}

/** Stores the keeper in the job's record just before the start is committed. If it throws, nothing starts. */
function recordKeeper(parts: Parts<"home" | "store">, { id, keeper, confined }: Job): void {
  const updated = updateSession(parts, id, (record) => {
    claimStart(parts, record);
    const { watch } = detail(record, "policy") ?? {};
    const details = { ...(watch && { launchedAt: Date.now() }), ...(confined && { confined }) };
    return { keeper, state: "starting", details };
  });
  if (!updated) throw new NoLongerDue();
}

/** A power cut can take the database's last changes and leave the job's own files, which then say that it ran. */
function recoverEarlierStart(parts: Parts<"supervisor" | "store">, id: string): boolean {
  const job = committedJob(parts.supervisor, id);
  if (!job || !parts.supervisor.observe(job).report) return false;
  updateSession(parts, id, (record) => (awaitsStart(record) ? { keeper: job.keeper, state: "starting" } : {}));
  return true;
}

/** Puts the cause of a failed try in the record, so that anyone who looks at the job sees why it still waits. */
export function noteFailedTry(parts: Parts<"store">, record: SessionRecord, error: Error): void {
  const setback = "detail" in error ? String(error.detail) : error.message;
  if (detailIfReadable(record, "setback") !== setback)
    updateIfWritable(parts, record.id, () => ({ details: { setback } }));
}

/** Gives what the assessment that follows cannot find out by itself. */
async function tryToStart(
  parts: Parts<"home" | "supervisor" | "store">,
  record: SessionRecord,
): Promise<CallerKnowledge> {
  const { id } = record;
  if (recoverEarlierStart(parts, id)) return {};
  try {
    const options = { ...readPending(parts, id), onIntent: (job: Job) => recordKeeper(parts, job) };
    registerAsActivity(parts, await parts.supervisor.start(options));
    removePending(parts, id);
  } catch (error) {
    const code = error instanceof SupervisorError || error instanceof MonitorError ? error.code : undefined;
    if (code === "RECIPE_LOST" || code === "INVALID_OPTION") return { startFailure: (error as Error).message };
    // A start that failed or was not confirmed has files that say so. After any other fault the job stays queued.
    if (error instanceof NoLongerDue || code === "START_FAILED" || code === "START_UNCONFIRMED") return {};
    if (code || isSystemError(error)) noteFailedTry(parts, record, error as Error);
    throw error;
  }
  return {};
}

/** Starts one queued job whose turn has come, or ends it with the reason why it never can start. */
export async function launch(parts: AssessParts & Parts<"home" | "supervisor">, record: SessionRecord): Promise<void> {
  const knowledge = await (parts.backends.of(record).launch?.(record) ?? tryToStart(parts, record));
  const current = parts.store.sessions.get(record.id);
  await assess(parts, current ? [current] : [], knowledge);
}

import type { StopCause } from "@lifesign/reconcile";
import { type SessionRecord, StoreError } from "@lifesign/store";
import type { StopOptions, StopResult } from "@lifesign/supervisor";
import { recordsFromJobFiles } from "../backends/job/records.js";
import { assessOne, assessRecord } from "../core/assess.js";
import { latestAttempt } from "../core/attempts.js";
import type { StopAnswer } from "../core/backend.js";
import { detailIfReadable } from "../core/details.js";
import { MonitorError } from "../core/errors.js";
import { type Assessment, judgeUnstored } from "../core/judge.js";
import type { Parts, ResolveParts } from "../core/parts.js";
import { repeats } from "../core/policy.js";
import { assessRef, resolveRefAmong } from "../core/resolve.js";
import type { Session } from "../core/session.js";
import { toSession } from "../core/session-view.js";

/** What came of a stop, and the session after it. */
export type StopReport = StopResult & {
  session: Session;
  warnings: string[];
  /** How many processes it ended that an agent had left behind, if any. */
  leftoversStopped?: number;
};

/**
 * Stops the latest attempt of the session that a ref means. A job may begin, or end and be queued again, while it is
 * being stopped. The stop then goes on to that attempt. `cause` is set if a policy and not a person asks.
 */
export async function stop(
  parts: ResolveParts & Parts<"supervisor" | "requireWritable">,
  ref: string,
  options: StopOptions,
  cause?: StopCause,
): Promise<StopReport> {
  parts.requireWritable("stop a session");
  for (let next = ref; ; ) {
    let record: SessionRecord;
    try {
      record = await assessLatestAttempt(parts, next);
    } catch (error) {
      if (!(error instanceof StoreError)) throw error;
      return stopWithoutStore(parts, next, options, error);
    }
    const { result, knowledge, leftoversStopped } = await askBackendToStop(parts, record, options, cause);
    const warnings = new Set<string>();
    const after = await assessOne(parts, record.id, { ...knowledge, warnings });
    const latest = detailIfReadable(after.record, "policy") && latestAttempt(parts, after.record, "by-policy");
    if (result.verdict !== "stopped" || !latest || latest.ending) {
      const successor = latestAttempt(parts, after.record, "all");
      if (successor.id !== record.id && !successor.ending && record.ending)
        warnings.add(`Job ${record.id} had ended and been restarted as ${successor.id}, which was not stopped.`);
      const session = toSession(after);
      return { ...result, session, warnings: [...warnings], ...(leftoversStopped && { leftoversStopped }) };
    }
    next = latest.id;
  }
}

async function assessLatestAttempt(parts: ResolveParts, ref: string): Promise<SessionRecord> {
  const { record } = await assessRef(parts, ref);
  // A schedule or a watch is one job through all of its runs, also those that a person began.
  const policy = detailIfReadable(record, "policy");
  const latest = latestAttempt(parts, record, policy && repeats(policy) ? "all" : "by-policy");
  return latest === record ? record : (await assessRecord(parts, latest)).record;
}

function askBackendToStop(
  { backends }: Parts<"backends">,
  record: SessionRecord,
  { owner, ...options }: StopOptions,
  cause?: StopCause,
): Promise<StopAnswer> {
  if (owner !== undefined && record.owner !== owner) {
    throw new MonitorError("WRONG_OWNER", `Session ${record.id} does not belong to ${owner}.`);
  }
  return backends.of(record).stop(record, options, cause);
}

/** A job can be found and stopped through its own files, so a damaged database never keeps one running. */
async function stopWithoutStore(
  parts: ResolveParts & Parts<"supervisor">,
  ref: string,
  options: StopOptions,
  failure: StoreError,
): Promise<StopReport> {
  // The files of many ended jobs may have the name, so each is judged before one is chosen.
  const fromFiles = recordsFromJobFiles(parts);
  const found = await resolveRefAmong(
    parts,
    ref,
    (await judgeUnstored(parts, fromFiles)).map(({ record }) => record),
  );
  const record = fromFiles.find(({ id }) => id === found?.id);
  if (!record) throw failure;
  const { result } = await askBackendToStop(parts, record, options);
  const [after] = (await judgeUnstored(parts, [record])) as [Assessment];
  const warnings = [`The job was found through its own files. ${failure.message}`];
  return { ...result, session: toSession(after), warnings };
}

/** One sentence, without its full stop, on a stop that was not confirmed. */
export function describeUnconfirmed(report: Exclude<StopReport, { verdict: "stopped" }>): string {
  const { id } = report.session;
  if (report.verdict === "unknown") return `Cannot tell whether ${id} has stopped: ${report.detail}`;
  const survivors = report.survivors.map(
    ({ pid, name, denied }) => `${pid} (${name}${denied ? ", permission denied" : ""})`,
  );
  return `Session ${id} has not stopped. Still alive: ${survivors.join(", ")}`;
}

export function unconfirmedStopError(
  report: Exclude<StopReport, { verdict: "stopped" }>,
  consequence: string,
): MonitorError {
  const code = report.verdict === "unknown" ? "CANNOT_TELL" : "STILL_LIVE";
  return new MonitorError(code, `${describeUnconfirmed(report)}, ${consequence}.`);
}

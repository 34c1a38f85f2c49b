import { type SessionRecord, StoreError } from "@lifesign/store";
import type { StopOptions, StopResult } from "@lifesign/supervisor";
import { amend } from "../amend.js";
import { type Assessment, assessOne, judge } from "../assess.js";
import type { Context } from "../context.js";
import { detail } from "../details.js";
import { isUnwritable, MonitorError } from "../errors.js";
import { type Gathered, gather } from "../gather.js";
import { STOP_ASKED, setMark } from "../job-marks.js";
import { handleOf } from "../job-records.js";
import { placementOf } from "../nomad/placement.js";
import { attemptsFrom, awaitsStart } from "../policies/chain.js";
import { assessRef, resolveRefFromFiles } from "../resolve.js";
import { type Session, toSession } from "../session.js";
import { stopTarget } from "../sources/stop.js";
import { refuseMirrored, watchOf } from "../sources/watch.js";

/** What came of a stop, and the session after it. */
export type StopReport = StopResult & { session: Session; warnings: string[] };

/** A job may begin, or end and be queued again, while it is being stopped. The stop then goes on to that attempt. */
export async function stop(context: Context, ref: string, options: StopOptions): Promise<StopReport> {
  for (let next = ref; ; ) {
    const { report, latest } = await stopAttempt(context, next, options);
    if (report.verdict !== "stopped" || !latest || latest.ending) return report;
    next = latest.id;
  }
}

async function stopAttempt(
  context: Context,
  ref: string,
  options: StopOptions,
): Promise<{ report: StopReport; latest?: SessionRecord }> {
  context.requireWritable("stop a session");
  let before: Assessment;
  try {
    before = await assessRef(context, ref);
    const latest = attemptsFrom(context, before.record).at(-1) ?? before.record;
    if (latest !== before.record) before = await assessOne(context, latest.id);
  } catch (error) {
    const record = error instanceof StoreError ? resolveRefFromFiles(context, ref) : undefined;
    if (!record) throw error;
    const result = await stopRecord(context, record, options);
    const session = toSession(judge(record, (await gather(context, [record], { useStore: false }))[0] as Gathered));
    return {
      report: {
        ...result,
        session,
        warnings: [`The job was found through its own files. ${(error as Error).message}`],
      },
    };
  }

  const { id, keeper } = before.record;
  const warnings = new Set<string>();
  try {
    const result = await stopRecord(context, before.record, options);
    const add = !keeper && result.verdict === "stopped" ? ({ stop: "confirmed" } as const) : undefined;
    if (!keeper && !add) markStopping(context, id, false);
    // Nothing but its record keeps a queued job from starting.
    const mustSave = awaitsStart(before.record) && !keeper;
    const after = await assessOne(context, id, { warnings, add, mustSave });
    const latest = detail(after.record, "policy") && attemptsFrom(context, after.record).at(-1);
    return { report: { ...result, session: toSession(after), warnings: [...warnings] }, latest };
  } catch (error) {
    if (!keeper && (options.signal?.aborted || before.evidence.source)) markStopping(context, id, false);
    throw error;
  }
}

async function stopRecord(
  context: Context,
  record: SessionRecord,
  { owner, ...options }: StopOptions,
): Promise<StopResult> {
  if (owner !== undefined && record.owner !== owner) {
    throw new MonitorError("WRONG_OWNER", `Session ${record.id} does not belong to ${owner}.`);
  }
  // Even for an end that has been seen: if that could not be stored, a later reader would queue the next attempt.
  if (record.keeper && detail(record, "policy")?.restart) setMark(context, record.id, STOP_ASKED);
  const placement = placementOf(record);
  if (placement && record.ending?.outcome === "lost")
    return { verdict: "unknown", detail: "Nomad no longer runs it, but nobody saw its command exit" };
  // History is never signalled.
  if (record.ending) return { verdict: "stopped" };
  if (placement) return (await context.nomad()).of(placement.cluster).stop(placement.job, options);
  const handle = handleOf(record);
  if (handle) return context.supervisor.stop(handle, options);
  if (awaitsStart(record)) return { verdict: "stopped" };
  refuseMirrored(record);
  const { target, seen } = watchOf(record) ?? {};
  if (target && !seen) return { verdict: "unknown", detail: "it has not been seen yet, so there is nothing to stop" };
  if (target) {
    markStopping(context, record.id, true);
    return stopTarget(context, target, options);
  }
  if (!record.process) return { verdict: "unknown", detail: "no process is known for it" };
  refuseSharedServer(record);
  const liveness = context.probe.check(record.process);
  if (liveness.verdict === "unknown") return { verdict: "unknown", detail: liveness.detail };
  markStopping(context, record.id, true);
  return context.supervisor.stopProcess(record.process, options);
}

/** A signal to a shared server would reach every other conversation in it. */
export function refuseSharedServer(record: SessionRecord): void {
  if (record.keeper || !detail(record, "agent")?.detached) return;
  throw new MonitorError(
    "NOT_APPLICABLE",
    `Session ${record.id} runs in a server that other sessions share, so no signal was sent. End it from the agent.`,
  );
}

/** Keeps other readers from calling the session lost between its death and our confirmation. */
function markStopping(context: Context, id: string, stopping: boolean): void {
  try {
    amend(context, id, () => ({ stopRequest: stopping ? { at: Date.now(), by: context.probe.self() } : null }));
  } catch (error) {
    if (!isUnwritable(error)) throw error;
    if (stopping && error.code === "STORE_READ_ONLY") throw error;
  }
}

/** One sentence on a stop that was not confirmed. */
export function describeUnconfirmed(report: Exclude<StopReport, { verdict: "stopped" }>): string {
  const { id } = report.session;
  if (report.verdict === "unknown") return `Cannot tell whether ${id} has stopped: ${report.detail.replace(/\.$/, "")}`;
  const survivors = report.survivors.map(
    ({ pid, name, denied }) => `${pid} (${name}${denied ? ", permission denied" : ""})`,
  );
  return `Session ${id} has not stopped. Still alive: ${survivors.join(", ")}`;
}

export function unconfirmed(report: Exclude<StopReport, { verdict: "stopped" }>, consequence: string): MonitorError {
  const code = report.verdict === "unknown" ? "CANNOT_TELL" : "STILL_LIVE";
  return new MonitorError(code, `${describeUnconfirmed(report)}, ${consequence}.`);
}

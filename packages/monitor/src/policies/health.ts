import { amend } from "../amend.js";
import type { Assessment } from "../assess.js";
import type { Context } from "../context.js";
import { detail } from "../details.js";
import { isUnwritable } from "../errors.js";
import { handleOf } from "../job-records.js";
import { type CheckResult, runChecks } from "./checks.js";
import { SlowPatternError, searchLog } from "./log-search.js";
import { hasHealthCheck, type ReadyOptions } from "./policy.js";

/** `starting`: it has not been ready yet. Health says nothing of liveness, nor liveness of health. */
export type Health = "starting" | "healthy" | "unhealthy" | "unknown";

export const CHECK_EVERY_MS = { starting: 500, ready: 5_000 };
/** A result that has not changed is stored again this often, and believed for three times as long. */
const REFRESH_MS = 10_000;

export function healthOf({ record, verdict, evidence }: Assessment): {
  health: Health | null;
  healthReason: string | null;
} {
  const applies =
    hasHealthCheck(detail(record, "policy")?.ready) && verdict.state !== "ended" && verdict.state !== "queued";
  if (!applies) return { health: null, healthReason: null };
  const last = detail(record, "health");
  if (verdict.state === "unknown") return { health: "unknown", healthReason: "It is not known to be running." };
  if (Math.abs(evidence.now - (last?.at ?? record.startedAt ?? evidence.now)) > 3 * REFRESH_MS) {
    return { health: "unknown", healthReason: "It has not been checked in the last 30s." };
  }
  return { health: last?.health ?? "starting", healthReason: last?.reason ?? "It has not been checked yet." };
}

function store(context: Context, { record }: Assessment, result: CheckResult): void {
  const at = Date.now();
  const wasReady = detail(record, "readyAt") !== undefined;
  const health: Health = { passed: "healthy", failed: wasReady ? "unhealthy" : "starting", unknown: "unknown" }[
    result.verdict
  ] as Health;
  const reason =
    result.verdict === "passed"
      ? "Its checks pass."
      : `${wasReady ? "Its checks do not pass" : "It is not ready"}: ${result.detail}.`;
  const last = detail(record, "health");
  if (last?.reason === reason && Math.abs(at - last.at) < REFRESH_MS) return;
  const event =
    last?.health === health || health === "starting" ? undefined : { type: "health", data: { health, reason } };
  const details = { health: { health, reason, at }, ...(health === "healthy" && !wasReady && { readyAt: at }) };
  try {
    // Another checker may have found it ready while this check was under way.
    amend(context, record.id, (current) => (!wasReady && detail(current, "readyAt") ? {} : { details }), {
      busyTimeoutMs: 250,
      event,
    });
  } catch (error) {
    if (!isUnwritable(error)) throw error;
  }
}

/** Makes the checker of one job. Each call checks it as it is now, and stores the result. */
export function healthChecker(context: Context): (seen: Assessment, signal: AbortSignal) => Promise<CheckResult> {
  let printed: ReturnType<typeof searchLog> | undefined;
  return async (seen, signal) => {
    const { record } = seen;
    const ready: ReadyOptions = detail(record, "policy")?.ready ?? {};
    const job = handleOf(record);
    if (!job || record.startedAt === null) return { verdict: "failed", detail: "it has not started" };
    let result: CheckResult | undefined;
    if (ready.log !== undefined && detail(record, "readyAt") === undefined) {
      printed ??= searchLog(new RegExp(ready.log));
      try {
        if (!(await printed(context.supervisor.log(record.id))))
          result = { verdict: "failed", detail: `no line of its output matches /${ready.log}/` };
      } catch (error) {
        if (!(error instanceof SlowPatternError)) throw error;
        result = { verdict: "unknown", detail: `the pattern /${ready.log}/ takes too long on a line of its output` };
      }
    }
    result ??= await runChecks(context, job, ready, signal);
    store(context, seen, result);
    return result;
  };
}

import type { SessionRecord } from "@lifesign/store";
import { detail, detailIfReadable, readDetail } from "../../core/details.js";
import { HEALTH_REFRESH_MS } from "../../core/health.js";
import type { Assessment } from "../../core/judge.js";
import { SlowPatternError, searchLog } from "../../core/log-search.js";
import type { Parts } from "../../core/parts.js";
import type { ReadyOptions } from "../../core/policy.js";
import type { Health } from "../../core/session.js";
import { updateIfWritable } from "../../core/update-session.js";
import { type CheckResult, runChecks } from "./checks.js";
import { handleOf } from "./records.js";

export const hasBeenReady = (record: SessionRecord) => readDetail(record, "readyAt").verdict !== "absent";

function saveResult(parts: Parts<"store">, { record }: Assessment, result: CheckResult): void {
  const at = Date.now();
  const wasReady = hasBeenReady(record);
  const health: Health = { passed: "healthy", failed: wasReady ? "unhealthy" : "starting", unknown: "unknown" }[
    result.verdict
  ] as Health;
  const reason =
    result.verdict === "passed"
      ? "Its checks pass."
      : `${wasReady ? "Its checks do not pass" : "It is not ready"}: ${result.detail}.`;
  const last = detailIfReadable(record, "health");
  if (last?.reason === reason && Math.abs(at - last.at) < HEALTH_REFRESH_MS) return;
  const event =
    last?.health === health || health === "starting" ? undefined : { type: "health", data: { health, reason } };
  const details = { health: { health, reason, at }, ...(health === "healthy" && !wasReady && { readyAt: at }) };
  // Another checker may have found it ready while this check was under way.
  const change = (current: SessionRecord) => (!wasReady && hasBeenReady(current) ? {} : { details });
  updateIfWritable(parts, record.id, change, { busyTimeoutMs: 250, event });
}

/** `refusal` is set when the job can never become ready, because its log pattern was given up. */
type HealthResult = CheckResult & { refusal?: SlowPatternError };

/**
 * Makes the checker of one job. Each call checks it as it is now, and stores the result. With `given`, those checks run
 * in place of the job's own, and nothing is stored.
 */
export function healthChecker(
  parts: Parts<"probe" | "supervisor" | "store">,
  given?: ReadyOptions,
): (seen: Assessment, signal: AbortSignal) => Promise<HealthResult> {
  let printed: ReturnType<typeof searchLog> | undefined;
  return async (seen, signal) => {
    const { record } = seen;
    const ready: ReadyOptions = given ?? detail(record, "policy")?.ready ?? {};
    const job = handleOf(record);
    if (!job || record.startedAt === null) return { verdict: "failed", detail: "it has not started" };
    let result: HealthResult | undefined;
    if (ready.log !== undefined && (given || !hasBeenReady(record))) {
      printed ??= searchLog(new RegExp(ready.log));
      try {
        if (!(await printed(parts.supervisor.log(record.id))))
          result = { verdict: "failed", detail: `no line of its output matches /${ready.log}/` };
      } catch (error) {
        if (!(error instanceof SlowPatternError)) throw error;
        const detail = `the pattern /${ready.log}/ takes too long on a line of its output`;
        result = { verdict: "unknown", detail, refusal: error };
      }
    }
    result ??= await runChecks(parts, job, ready, signal);
    if (!given) saveResult(parts, seen, result);
    return result;
  };
}

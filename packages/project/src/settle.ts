import type { Monitor, Session } from "@lifesign/monitor";
import { hasCode } from "./errors.js";
import { failed, lastLinesOf, type Outcome } from "./result.js";

/** Without a readiness check, this is how long a command has to show that it cannot even begin. */
const FIRST_MOMENTS_MS = 500;

/** How long one that is about to start again is waited for. A longer delay means a crash loop. */
const RESTART_MS = 10_000;

export type Goal = "ready" | "end" | "alive";

/** Waits until a service has reached its goal, or cannot. */
export async function settle(monitor: Monitor, started: Session, goal: Goal, signal?: AbortSignal): Promise<Outcome> {
  const { id } = started;
  if (started.state === "unknown") return failed("CANNOT_TELL", `${started.reason} It was left as it is.`, started);
  if (started.state === "paused")
    return failed("NOT_RUNNING", `It is paused. \`lifesign continue ${id}\` lets it go on.`, started);
  if (started.schedule && goal !== "end") return { status: "scheduled", session: started, failure: null };
  if (goal === "ready") {
    try {
      return { status: "ready", session: await monitor.awaitReady(id, { signal }), failure: null };
    } catch (error) {
      if (!hasCode(error, "NOT_READY")) throw error;
      const { lastLines = [] } = error as { lastLines?: string[] };
      return failed(error.code, error.message, await monitor.get(id), lastLines);
    }
  }
  const pending = started.state === "queued" || started.state === "starting";
  // The first attempt may have a delay of its own, and a step a schedule.
  const isOwnWait = started.nextRunAt !== null && !started.restart?.count;
  const [begun = started] = pending
    ? (await monitor.waitFor([id], { until: "ready", timeoutMs: isOwnWait ? undefined : RESTART_MS, signal })).sessions
    : [];
  const age = Date.now() - Date.parse(begun.startedAt ?? begun.createdAt);
  const timeoutMs = goal === "end" ? undefined : Math.max(0, Math.min(FIRST_MOMENTS_MS, FIRST_MOMENTS_MS - age));
  const session = await monitor.wait(id, { timeoutMs, signal });
  if (session.outcome === "succeeded") return { status: "succeeded", session, failure: null };
  if (session.state === "ended")
    return failed("SERVICE_FAILED", session.reason, session, await lastLinesOf(monitor, id));
  if (session.state === "running") return { status: "running", session, failure: null };
  // Most likely it waits out the delay after a crash.
  const lastLines = await lastLinesOf(monitor, session.state === "queued" ? (session.restartOf ?? id) : id);
  return failed(session.state === "unknown" ? "CANNOT_TELL" : "NOT_RUNNING", session.reason, session, lastLines);
}

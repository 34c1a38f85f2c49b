import type { Monitor, Session } from "@lifesign/monitor";
import { hasCode } from "./errors.js";
import type { Change } from "./plan.js";

export interface Failure {
  code: string;
  message: string;
  lastLines: string[];
}

export interface Result extends Pick<Change, "service" | "action" | "reason"> {
  /**
   * `running` is for a service without a readiness check, `scheduled` for one that waits for a time of its schedule, and
   * `skipped` for one that needs one that failed.
   */
  status: "ready" | "running" | "scheduled" | "succeeded" | "stopped" | "failed" | "skipped";
  session: Session | null;
  failure: Failure | null;
}

export interface Report {
  file: string;
  /** No service failed. */
  ok: boolean;
  /** In the plan's order. */
  results: Result[];
  /** The project's live sessions afterwards. */
  running: Session[];
}

export type Progress =
  | { type: "stopping" | "stopped" | "starting"; change: Change }
  | { type: "waiting"; change: Change; until: "ready" | "end"; session: Session }
  | { type: "finished"; change: Change; result: Result };

export type Outcome = Pick<Result, "status" | "session" | "failure">;

export function failed(code: string, message: string, session: Session | null, lastLines: string[] = []): Outcome {
  return { status: "failed", session, failure: { code, message, lastLines } };
}

export async function lastLinesOf(monitor: Monitor, id: string): Promise<string[]> {
  const lines: string[] = [];
  try {
    for await (const batch of (await monitor.log(id)).lines({ tail: 10 }))
      for (const item of batch) if (item.type === "line") lines.push(item.text);
  } catch (error) {
    if (!hasCode(error, "LOG_NOT_FOUND", "LOG_UNREADABLE")) throw error;
  }
  return lines;
}

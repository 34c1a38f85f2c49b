import { exitCodeMeaning, exitCodeText } from "./exit-code.js";
import { formatSeconds } from "./units.js";

/** The fields that are put into words. A session from `@lifesign/monitor` or `@lifesign/client` fits. */
export interface SessionFields {
  kind: string;
  agent: string | null;
  state: string;
  outcome: string | null;
  exitCode: number | null;
  signal: string | null;
  activity: string | null;
  activitySince: string | null;
  quietSince: string | null;
  outstanding: number | null;
  turnOutcome?: string | null;
  startedAt: string | null;
  endedAt: string | null;
  restart: { count: number; max: number; gaveUp: boolean } | null;
}

/** A pause shorter than this is an ordinary part of work. */
const QUIET_SHOWN_MS = 60_000;

/** It waits for an answer, or has finished a turn that nobody has seen. */
export function needsPerson({ activity }: Pick<SessionFields, "activity">): boolean {
  return activity === "waiting" || activity === "done";
}

/** The state or, once ended, the outcome with what was observed: "running", "failed (3)", "killed (SIGKILL)". */
export function statusText({ state, outcome, exitCode, signal }: SessionFields): string {
  const code =
    exitCode === null || outcome === "succeeded" ? null : (exitCodeMeaning(exitCode) ?? exitCodeText(exitCode));
  const observed = signal ?? code;
  return observed === null ? (outcome ?? state) : `${outcome} (${observed})`;
}

/** What an agent is doing: "waiting 3m05s", "working, quiet 12m00s", "done 10s, 2 in background". */
export function activityText(session: SessionFields, now: number, formatAge = formatSeconds): string {
  const { kind, agent, activity, activitySince, quietSince, outstanding } = session;
  if (!activity || (activity === "unknown" && kind !== "agent" && !agent)) return "";
  if (activity === "working") {
    const quietMs = quietSince ? now - Date.parse(quietSince) : 0;
    return quietMs < QUIET_SHOWN_MS ? activity : `working, quiet ${formatAge(quietMs)}`;
  }
  // Another tool may say that a session waits, and not since when.
  const age = needsPerson(session) && activitySince ? formatAge(now - Date.parse(activitySince)) : "";
  const failed = session.turnOutcome === "failed" ? ", turn failed" : "";
  return `${activity}${age && ` ${age}`}${failed}${outstanding ? `, ${outstanding} in background` : ""}`;
}

/** How its restart policy stands: "restart 2/10", "gave up restarting". */
export function restartText({ restart, state }: SessionFields): string {
  if (restart?.gaveUp) return "gave up restarting";
  return restart?.count && state !== "ended" ? `restart ${restart.count}/${restart.max}` : "";
}

/** How many milliseconds it has run, or ran. Undefined where its start or end was not seen. */
export function runTime({ state, startedAt, endedAt }: SessionFields, now: number): number | undefined {
  if (startedAt === null || state === "unknown" || (state === "ended" && endedAt === null)) return undefined;
  return (endedAt === null ? now : Date.parse(endedAt)) - Date.parse(startedAt);
}

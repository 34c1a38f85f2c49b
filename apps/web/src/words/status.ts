import type { Session } from "@lifesign/client";
import { formatDuration } from "./text.js";

/** A pause shorter than this is an ordinary part of work. */
const QUIET_SHOWN_MS = 60_000;

export function needsPerson({ activity }: Session): boolean {
  return activity === "waiting" || activity === "done";
}

/** The state or, once ended, the outcome with what was observed: "running", "failed (3)", "killed (SIGKILL)". */
export function statusText({ state, outcome, exitCode, signal }: Session): string {
  const observed = signal ?? (outcome === "succeeded" ? null : exitCode);
  return observed === null ? (outcome ?? state) : `${outcome} (${observed})`;
}

/** What an agent is doing: "waiting 3m05s", "working, quiet 12m00s", "done 10s, 2 in background". */
export function activityText(session: Session, now: number): string {
  const { kind, agent, activity, activitySince, quietSince, outstanding } = session;
  if (!activity || (activity === "unknown" && kind !== "agent" && !agent)) return "";
  const since = (time: string | null) => (time ? now - Date.parse(time) : 0);
  if (activity === "unknown") return "activity unknown";
  if (activity === "working")
    return since(quietSince) < QUIET_SHOWN_MS ? activity : `working, quiet ${formatDuration(since(quietSince))}`;
  const age = needsPerson(session) ? ` ${formatDuration(since(activitySince))}` : "";
  return `${activity}${age}${outstanding ? `, ${outstanding} in background` : ""}`;
}

/** The one word that stands for a session. An activity says more than `running` does, but no more than another state. */
export function statusWord({ state, outcome, activity }: Session): string {
  return outcome ?? (state === "running" && activity && activity !== "unknown" ? activity : state);
}

/** State, activity and health together, leaving out a `running` that the activity implies. */
export function headline(session: Session, now: number): string {
  const activity = activityText(session, now);
  const state = statusWord(session) === session.activity ? "" : statusText(session);
  const health =
    session.health === "unknown" || session.health === "starting" ? `health ${session.health}` : session.health;
  return session.state === "unknown" ? "unknown" : [state, activity, health].filter(Boolean).join(", ");
}

/** How long it has run, or ran. Undefined where its start or end was not seen. */
export function runTime({ state, startedAt, endedAt }: Session, now: number): number | undefined {
  if (startedAt === null || state === "unknown" || (state === "ended" && endedAt === null)) return undefined;
  return (endedAt === null ? now : Date.parse(endedAt)) - Date.parse(startedAt);
}

/** How its restart policy stands: "restart 2/10", "gave up restarting". */
export function restartText({ restart, state }: Session): string {
  if (restart?.gaveUp) return "gave up restarting";
  return restart?.count && state !== "ended" ? `restart ${restart.count}/${restart.max}` : "";
}

import type { Resources, Session } from "@lifesign/monitor";
import { type Colour, formatDuration, formatSize } from "./text.js";

/** The state or, once ended, the outcome with what was observed: "running", "failed (3)", "killed (SIGKILL)". */
export function statusText({ state, outcome, exitCode, signal }: Session): string {
  const observed = signal ?? (outcome === "succeeded" ? null : exitCode);
  return observed === null ? (outcome ?? state) : `${outcome} (${observed})`;
}

export function statusColour({ state, outcome }: Session): Colour | undefined {
  if (state === "running") return "green";
  if (state === "unknown" || outcome === "lost") return "magenta";
  if (state !== "ended") return "yellow";
  return outcome === "succeeded" || outcome === "stopped" || outcome === "closed" ? undefined : "red";
}

/** A pause shorter than this is an ordinary part of work. */
const QUIET_SHOWN_MS = 60_000;

/** What an agent is doing: "waiting 3m05s", "working, quiet 12m00s", "done 10s, 2 in background". */
export function activityText(
  { kind, agent, activity, activitySince, quietSince, outstanding }: Session,
  now: number,
): string {
  if (!activity || (activity === "unknown" && kind !== "agent" && !agent)) return "";
  const since = (time: string | null) => (time ? now - Date.parse(time) : 0);
  if (activity === "working")
    return since(quietSince) < QUIET_SHOWN_MS ? activity : `working, quiet ${formatDuration(since(quietSince))}`;
  const age = activity === "waiting" || activity === "done" ? ` ${formatDuration(since(activitySince))}` : "";
  return `${activity}${age}${outstanding ? `, ${outstanding} in background` : ""}`;
}

export function activityColour({ activity }: Session): Colour | undefined {
  return activity
    ? ({ waiting: "yellow", done: "green", working: undefined, idle: "dim", unknown: "magenta" } as const)[activity]
    : undefined;
}

export type Measured = Session & { resources?: Resources | null };

export function portsText({ ports }: Resources): string {
  return ports ? ports.join(",") : "?";
}

/** How its restart policy stands: "restart 2/10", "gave up restarting". */
export function restartText({ restart, state }: Session): string {
  if (restart?.gaveUp) return "gave up restarting";
  return restart?.count && state !== "ended" ? `restart ${restart.count}/${restart.max}` : "";
}

export function lossText({ droppedBytes }: Session): string {
  return droppedBytes ? formatSize(droppedBytes) : "";
}

/** How a message refers to a session. */
export function title({ id, name, agent }: Session): string {
  return name || agent ? `${name ?? agent} (${id})` : id;
}

/** One line on how a session stands. */
export function summary(session: Session): string {
  const loss = session.droppedBytes ? ` ${lossText(session)} of its output was dropped.` : "";
  return `${title(session)}: ${session.outcome ?? session.state}. ${session.reason}${loss}`;
}

/** How long it has run, or ran. Undefined where its start or end was not seen. */
export function runTime({ state, startedAt, endedAt }: Session, now: number): number | undefined {
  if (startedAt === null || state === "unknown" || (state === "ended" && endedAt === null)) return undefined;
  return (endedAt === null ? now : Date.parse(endedAt)) - Date.parse(startedAt);
}

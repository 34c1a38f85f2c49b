import type { Session } from "@lifesign/monitor";
import { type Colour, formatSize } from "./text.js";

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

export function lossText({ droppedBytes }: Session): string {
  return droppedBytes ? formatSize(droppedBytes) : "";
}

/** How a message refers to a session. */
export function title({ id, name }: Session): string {
  return name ? `${name} (${id})` : id;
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

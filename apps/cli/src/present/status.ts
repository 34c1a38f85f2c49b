import { formatSize, labelText } from "@lifesign/format";
import type { Resources, Session, TokenUsage } from "@lifesign/monitor";
import type { Colour } from "./text.js";

export function statusColour({ state, outcome }: Session): Colour | undefined {
  if (state === "running") return "green";
  if (state === "unknown" || outcome === "lost") return "magenta";
  if (state !== "ended") return "yellow";
  return outcome === "succeeded" || outcome === "stopped" || outcome === "closed" ? undefined : "red";
}

/** What has become of an ended job's result. */
export function followUpText({ openFailure, acknowledgedAt, restartedAs }: Session): string {
  if (restartedAs && !openFailure) return "restarted";
  if (acknowledgedAt) return "acknowledged";
  return openFailure ? "open failure" : "";
}

export function activityColour({ activity, openFailure, turnOutcome }: Session): Colour | undefined {
  if (openFailure || (activity === "done" && turnOutcome === "failed")) return "red";
  return activity
    ? ({ waiting: "yellow", done: "green", working: undefined, idle: "dim", unknown: "magenta" } as const)[activity]
    : undefined;
}

export type Measured = Session & Partial<TokenUsage> & { resources?: Resources | null };

/** Where a live job is meant to listen. */
export function addressText({ port, state }: Session): string {
  return port && state !== "ended" ? `localhost:${port}` : "";
}

export function portsText({ ports }: Resources): string {
  return ports ? ports.join(",") : "?";
}

export function lossText({ droppedBytes }: Session): string {
  return droppedBytes ? formatSize(droppedBytes) : "";
}

/** How a message refers to a session. */
export function title(session: Session): string {
  const label = labelText(session);
  return label ? `${label} (${session.id})` : session.id;
}

/** One line on how a session stands. */
export function summary(session: Session): string {
  const loss = session.droppedBytes ? ` ${lossText(session)} of its output was dropped.` : "";
  return `${title(session)}: ${session.outcome ?? session.state}. ${session.reason}${loss}`;
}

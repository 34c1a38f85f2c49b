import { briefText, formatSize, labelText } from "@lifesign/format";
import type { Resources, Session, TokenUsage } from "@lifesign/monitor";
import type { Colour } from "./text.js";

export function statusColour({ state, outcome }: Session): Colour | undefined {
  if (state === "running") return "green";
  if (state === "unknown" || outcome === "lost") return "magenta";
  if (state !== "ended") return "yellow";
  return outcome === "succeeded" || outcome === "stopped" || outcome === "closed" ? undefined : "red";
}

export function activityColour({ activity, openFailure, turnOutcome }: Session): Colour | undefined {
  if (openFailure || (activity === "done" && turnOutcome === "failed")) return "red";
  return activity
    ? ({ waiting: "yellow", done: "green", working: undefined, idle: "dim", unknown: "magenta" } as const)[activity]
    : undefined;
}

/** What a session asks, said, was told or runs, marked so that one column can hold any of them. */
export function workText(session: Session): string {
  const brief = briefText(session);
  if (!brief) return "-";
  const { kind, text } = brief;
  return { asking: text, said: `said: ${text}`, prompt: `> ${text}`, command: text, source: `(${text})` }[kind];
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

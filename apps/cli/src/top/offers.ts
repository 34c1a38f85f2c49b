// Which keys do something for a session. The monitor has the last word on whether it may be done.
import type { Session } from "@lifesign/monitor";

export type Action = "open" | "reply" | "acknowledge" | "restart" | "stop";

export const opensByJump = ({ pane, input }: Session) => pane !== null && input !== "terminal";

const isRunning = ({ state }: Session) => state !== "ended" && state !== "queued";

/** Why an action does not apply to a session, as the end of a sentence about it. Undefined if it applies. */
export function obstacleTo(action: Action, session: Session): string | undefined {
  const { kind, input, activity, openFailure, state, leftovers, source, resume } = session;
  switch (action) {
    case "open":
      if (isRunning(session) && (input === "terminal" || kind === "agent")) return undefined;
      return `has no terminal to go to. ${resume ? `\`lifesign resume ${session.id}\` opens it` : "p enlarges the preview"}`;
    case "reply":
      return isRunning(session) && (input !== null || kind === "agent") ? undefined : "takes no input";
    case "acknowledge":
      if (openFailure || activity === "done" || (activity === "waiting" && !session.agent && input)) return undefined;
      return "has no open failure, and no finished turn to mark as seen";
    case "restart":
      return kind === "job" ? undefined : "is not a job, so lifesign cannot start it again";
    case "stop":
      if (source?.mirrored) return "belongs to another tool, and is only watched";
      return state !== "ended" || leftovers ? undefined : "has already ended";
  }
}

import type { Session } from "@lifesign/client";
import { activityText, statusText } from "@lifesign/format";

/** The one word that stands for a session. An activity says more than `running` does, but no more than another state. */
export function statusWord({ state, outcome, activity }: Session): string {
  return outcome ?? (state === "running" && activity && activity !== "unknown" ? activity : state);
}

/** State, activity and health together, leaving out a `running` that the activity implies. */
export function headline(session: Session, now: number): string {
  const activity = activityText(session, now).replace(/^unknown/, "activity unknown");
  const state = statusWord(session) === session.activity ? "" : statusText(session);
  const health =
    session.health === "unknown" || session.health === "starting" ? `health ${session.health}` : session.health;
  return session.state === "unknown" ? "unknown" : [state, activity, health].filter(Boolean).join(", ");
}

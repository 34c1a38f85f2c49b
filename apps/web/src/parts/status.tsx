import type { Session } from "@lifesign/client";
import { headline, statusWord } from "@lifesign/format";
import type { Freshness } from "../live/use-polled.js";
import { type Appearance, appearanceOf } from "./appearance.js";
import { Icon } from "./icon.js";

const STALE: Appearance = { icon: "dashed", tone: "quiet" };

/** A verdict as shape, colour and words. Only an ending stays true for ever: any other goes into the past tense. */
export function Status({ session, freshness }: { session: Session; freshness: Freshness }) {
  const past = freshness.stale && session.state !== "ended";
  const word = statusWord(session) === "done" && session.turnOutcome === "failed" ? "failed" : statusWord(session);
  const { icon, tone } = past ? STALE : appearanceOf(session.health === "unhealthy" ? session.health : word);
  return (
    <span class={`status ${tone}`}>
      <Icon name={icon} />
      <span>{`${past ? "was " : ""}${headline(session, freshness.asOf)}`}</span>
    </span>
  );
}

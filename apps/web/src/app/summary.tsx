import type { Session } from "@lifesign/client";
import { countSessions } from "@lifesign/format";
import { appearanceOf } from "../parts/appearance.js";
import { Icon } from "../parts/icon.js";

/** A narrow window has room for these counts only. */
const URGENT = ["waiting", "done", "failed", "unhealthy"];

/** The live sessions and the open failures, counted as `lifesign status` counts them. */
export function Summary({ sessions }: { sessions: readonly Session[] }) {
  const counts = Object.entries(countSessions(sessions)).filter(([, count]) => count > 0);
  return (
    <ul class="summary" aria-label="Counts of sessions">
      {counts.map(([word, count]) => (
        <li key={word} class={`${appearanceOf(word).tone} ${URGENT.includes(word) ? "" : "calm"}`} title={word}>
          <Icon name={appearanceOf(word).icon} />
          <span>
            {count}
            <span class="word"> {word}</span>
          </span>
        </li>
      ))}
    </ul>
  );
}

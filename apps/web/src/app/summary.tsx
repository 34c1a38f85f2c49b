import type { Session } from "@lifesign/client";
import { statusWord } from "@lifesign/format";
import { appearanceOf } from "../parts/appearance.js";
import { Icon } from "../parts/icon.js";

const ORDER = ["waiting", "done", "working", "idle", "running", "queued", "starting", "stopping", "paused", "unknown"];

/** The live sessions, counted by the word that their rows show. */
export function Summary({ sessions }: { sessions: readonly Session[] }) {
  const words = sessions.map(statusWord);
  return (
    <ul class="summary wide-only" aria-label="Live sessions">
      {ORDER.filter((word) => words.includes(word)).map((word) => (
        <li key={word} class={appearanceOf(word).tone}>
          <Icon name={appearanceOf(word).icon} />
          <span>{`${words.filter((other) => other === word).length} ${word}`}</span>
        </li>
      ))}
    </ul>
  );
}

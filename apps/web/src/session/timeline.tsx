import type { Timeline as History, Session } from "@lifesign/client";
import { useState } from "preact/hooks";
import type { Freshness } from "../live/use-polled.js";
import { appearanceOf } from "../parts/appearance.js";
import { Icon } from "../parts/icon.js";
import { Panel } from "../parts/panel.js";
import { count, formatSpan, formatTime } from "../words/text.js";
import { toPhases } from "./phases.js";

const FOLDED = 8;

interface Props {
  timeline: History;
  session: Session;
  freshness: Freshness;
}

export function Timeline({ timeline, session, freshness }: Props) {
  const [unfolded, setUnfolded] = useState(false);
  const phases = toPhases(timeline.events, session).map((phase, index, all) => {
    const next = all[index + 1];
    const goesOn = session.state !== "ended" && session.state !== "unknown";
    const ms = (next?.from ?? (goesOn ? freshness.asOf : phase.from)) - phase.from;
    // A phase's length is known only if its end was seen, or it is known to go on.
    return { ...phase, ...appearanceOf(phase.word), ms, exact: next ? !next.noticed : goesOn };
  });
  const hidden = unfolded ? 0 : Math.max(phases.length - FOLDED, 0);

  return (
    <Panel title={freshness.stale ? "Timeline (stale)" : "Timeline"}>
      <div class="strip" aria-hidden="true">
        {phases.map(({ key, tone, word, ms, exact }) => (
          <span key={key} class={exact || ms === 0 ? tone : `${tone} fading`} title={word} style={{ flexGrow: ms }} />
        ))}
      </div>
      {hidden > 0 ? (
        <button type="button" class="button plain" onClick={() => setUnfolded(true)}>
          Show {hidden} earlier
        </button>
      ) : (
        timeline.earlier > 0 && <p class="quiet">This leaves out {count(timeline.earlier, "earlier change")}.</p>
      )}
      <ol class="phases">
        {phases.slice(hidden).map(({ key, word, icon, tone, from, noticed, reason, ms, exact }) => (
          <li key={key}>
            <span class={`status ${tone}`}>
              <Icon name={icon} />
              {word}
            </span>
            <span class="quiet">{exact && `for ${formatSpan(ms)}`}</span>
            <time dateTime={new Date(from).toISOString()}>
              {noticed && "noticed "}
              {formatTime(from, freshness.now)}
            </time>
            {reason && <p class="quiet">{reason}</p>}
          </li>
        ))}
      </ol>
    </Panel>
  );
}

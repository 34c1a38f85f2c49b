// A job's earlier attempts, or a schedule's last runs, inside its row.
import type { Session } from "@lifesign/client";
import { runTime, statusText, statusWord } from "@lifesign/format";
import { Link, toSession } from "../app/route.js";
import type { Freshness } from "../live/use-polled.js";
import { appearanceOf } from "../parts/appearance.js";
import { Icon } from "../parts/icon.js";
import { Status } from "../parts/status.js";
import { count, formatAge, formatSpan } from "../words/text.js";

const RESULTS_ON_BUTTON = 5;

interface Props {
  session: Session;
  /** Newest first. */
  attempts: readonly Session[];
  unfolded: boolean;
  onClick: () => void;
}

/** Unfolds the attempts. For a schedule it also shows the last results, with the newest at the right. */
export function AttemptsButton({ session, attempts, unfolded, onClick }: Props) {
  const results = session.schedule?.cron ? attempts.slice(0, RESULTS_ON_BUTTON).reverse() : [];
  return (
    <button type="button" class="tag attempts-button" data-action="Attempts" aria-expanded={unfolded} onClick={onClick}>
      {results.length > 0 ? "last runs" : count(attempts.length, "earlier attempt")}
      {results.map((run) => {
        const { icon, tone } = appearanceOf(statusWord(run));
        return (
          <span key={run.id} class={tone} title={statusText(run)}>
            <Icon name={icon} />
            <span class="unseen"> {statusText(run)}</span>
          </span>
        );
      })}
      <Icon name={unfolded ? "up" : "down"} />
    </button>
  );
}

export function Attempts({ attempts, freshness }: { attempts: readonly Session[]; freshness: Freshness }) {
  return (
    <ol class="attempts" aria-label="Earlier attempts">
      {attempts.map((attempt) => {
        const ranMs = runTime(attempt, freshness.asOf);
        return (
          <li key={attempt.id} class="attempt" data-id={attempt.id}>
            <Status session={attempt} freshness={freshness} />
            <Link to={toSession(attempt.id)}>
              <code>{attempt.id}</code>
            </Link>
            <span>{ranMs !== undefined && `ran ${formatSpan(ranMs)}`}</span>
            <span>{attempt.endedAt && formatAge(freshness.now - Date.parse(attempt.endedAt))}</span>
          </li>
        );
      })}
    </ol>
  );
}

import type { Session } from "@lifesign/client";
import {
  type Brief,
  briefText,
  followUpText,
  leftoverLines,
  needsAttention,
  nextRunText,
  placeText,
  rowTags,
  rowTitle,
  runTime,
} from "@lifesign/format";
import { ActionButtons } from "../actions/action-buttons.js";
import { Answer } from "../answer/answer.js";
import { Link, toSession } from "../app/route.js";
import type { Freshness } from "../live/use-polled.js";
import { Status } from "../parts/status.js";
import { formatAge, formatSpan } from "../words/text.js";
import { Attempts, AttemptsButton } from "./attempts.js";
import type { ListRow } from "./list-row.js";
import { RowFigures } from "./row-figures.js";
import { useUnfolded } from "./use-unfolded.js";

/** Leaves out what the row's group says: that a failure is open, and where a live session is. */
function tagsOf(session: Session): string[] {
  if (needsAttention(session)) return rowTags(session);
  const place = session.state === "ended" ? null : placeText(session);
  return [...rowTags(session), followUpText(session)].filter((tag) => tag && tag !== place);
}

function timeText(session: Session, { now, asOf, stale }: Freshness): string {
  if (session.endedAt) return formatAge(now - Date.parse(session.endedAt));
  const ms = runTime(session, asOf);
  if (ms !== undefined) return `${stale ? "was " : ""}up ${formatSpan(ms)}`;
  return stale ? "" : nextRunText(session, now);
}

/** Why it stands as it does, where the status alone leaves that open. */
function reasonText(session: Session): string | null {
  const { state, reason, health, leftovers, openFailure, outcome, nextRunAt } = session;
  if (leftovers) return `Left running: ${leftoverLines(leftovers).join("; ")}`;
  if (health === "unhealthy") return session.healthReason;
  if (state === "queued") return nextRunAt ? null : reason;
  return state === "unknown" || (openFailure && outcome !== "failed") ? reason : null;
}

/** What the session is for, beside its title. */
function Work({ brief, prompt }: { brief: Brief | null; prompt: string | null }) {
  if (prompt) return <q>{prompt}</q>;
  if (brief?.kind === "command") return <code>{brief.text.trim().replaceAll("\n", " ↵ ")}</code>;
  return brief?.kind === "source" ? brief.text : null;
}

export function Row({ row: { session, attempts }, freshness }: { row: ListRow; freshness: Freshness }) {
  const { id, state, project } = session;
  const title = rowTitle(session);
  // Each attempt has another id, so the job goes by its title.
  const [unfolded, unfold] = useUnfolded(`attempts ${project} ${title}`);
  const brief = briefText(session);
  const reason = reasonText(session);
  const troubled = needsAttention(session) && !freshness.stale && (state === "ended" || session.health === "unhealthy");
  return (
    <>
      <div
        class={`row ${state} ${troubled ? "troubled" : ""}`}
        data-id={id}
        data-replaces={session.restartOf ?? undefined}
      >
        <div class="row-head">
          <div class="row-title">
            <Link to={toSession(id)} class="row-link">
              {title}
            </Link>
            {tagsOf(session).map((tag) => (
              <span key={tag} class="tag">
                {tag}
              </span>
            ))}
            {attempts.length > 0 && (
              <AttemptsButton
                session={session}
                attempts={attempts}
                unfolded={unfolded > 0}
                onClick={() => unfold(unfolded ? 0 : 1)}
              />
            )}
          </div>
          <div class="row-work">
            <Work brief={brief} prompt={session.prompt} />
          </div>
        </div>
        <div class="row-status">
          <Status session={session} freshness={freshness} />
        </div>
        <div class="row-time">{timeText(session, freshness)}</div>
        <RowFigures figures={session.figures} live={state !== "ended" && !freshness.stale} />
        <ActionButtons session={session} disabled={freshness.stale} compact />
        {(brief?.kind === "asking" || brief?.kind === "said") && (
          <p class={`row-line row-${brief.kind}`}>{brief.text}</p>
        )}
        {reason && <p class="row-line row-reason">{reason}</p>}
        <Answer session={session} stale={freshness.stale} />
      </div>
      {unfolded > 0 && attempts.length > 0 && <Attempts attempts={attempts} freshness={freshness} />}
    </>
  );
}

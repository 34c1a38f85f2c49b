import type { Session } from "@lifesign/client";
import {
  askingText,
  formatSize,
  needsPerson,
  placeText,
  projectName,
  restartText,
  rowTitle,
  runTime,
  scheduleText,
  typedCommand,
} from "@lifesign/format";
import { ActionButtons } from "../actions/action-buttons.js";
import { Link, toSession } from "../app/route.js";
import type { Freshness } from "../live/use-polled.js";
import { Status } from "../parts/status.js";
import { formatAge, formatSpan } from "../words/text.js";

function tagsOf(session: Session): string[] {
  const { agent, kind, project, resume, droppedBytes } = session;
  const tags = [
    agent,
    agent && placeText(session),
    session.nomad && `on ${session.node ?? "Nomad"}`,
    kind === "tracked" && (session.source?.type ?? kind),
    session.queue,
    restartText(session),
    scheduleText(session),
    needsPerson(session) && !(agent && session.repository) && project && projectName(project),
    resume && "can resume",
    droppedBytes && `${formatSize(droppedBytes)} dropped`,
  ].filter((tag): tag is string => Boolean(tag));
  return [...new Set(tags)].filter((tag) => tag !== rowTitle(session));
}

function timeText(session: Session, { now, asOf, stale }: Freshness): string {
  if (session.endedAt) return formatAge(now - Date.parse(session.endedAt));
  const ms = runTime(session, asOf);
  return ms === undefined ? "" : `${stale ? "was " : ""}up ${formatSpan(ms)}`;
}

export function Row({ session, freshness }: { session: Session; freshness: Freshness }) {
  const { id, state, prompt, command, reason } = session;
  const words = askingText(session) ?? (session.activity === "done" ? session.lastMessage : null);
  return (
    <div class={`row ${state}`} data-id={id}>
      <div class="row-title">
        <Link to={toSession(id)} class="row-link">
          {rowTitle(session)}
        </Link>
        {tagsOf(session).map((tag) => (
          <span key={tag} class="tag">
            {tag}
          </span>
        ))}
      </div>
      <div class="row-work">
        {words ?? (prompt ? <q>{prompt}</q> : command && <code>{typedCommand(command)}</code>)}
      </div>
      <div class="row-status">
        <Status session={session} freshness={freshness} />
      </div>
      <div class="row-time">{timeText(session, freshness)}</div>
      <ActionButtons session={session} disabled={freshness.stale} compact />
      {(state === "unknown" || state === "queued") && <p class="row-reason">{reason}</p>}
    </div>
  );
}

import { placeText } from "./agent.js";
import { typedCommand } from "./command-line.js";
import { needsAttention } from "./order.js";
import { briefText, followUpText, headline, type RowFields, rowTags } from "./row-words.js";
import { statusText } from "./session.js";
import { rowTitle } from "./title.js";

export const VIEWS = ["all", "needed", "live", "ended", "trouble"] as const;

export type View = (typeof VIEWS)[number];

export const VIEW_LABELS: Record<View, string> = {
  all: "All",
  needed: "Needs you",
  live: "Live",
  ended: "Ended",
  trouble: "Trouble",
};

const ORDERLY_OUTCOMES = ["succeeded", "stopped", "closed"];

/** A bad end that no later attempt has replaced, a failed turn, failing health checks, or processes left running. */
function isTrouble(session: RowFields): boolean {
  const { openFailure, outcome, restartedAs, activity, turnOutcome, health, leftovers } = session;
  if (openFailure || leftovers || health === "unhealthy") return true;
  if (activity === "done") return turnOutcome === "failed";
  return outcome !== null && !ORDERLY_OUTCOMES.includes(outcome) && !restartedAs;
}

const IN_VIEW: Record<View, (session: RowFields) => boolean> = {
  all: () => true,
  needed: needsAttention,
  live: ({ state }) => state !== "ended",
  ended: ({ state }) => state === "ended",
  trouble: isTrouble,
};

export interface RowFilter {
  view?: View;
  /** Words, in any case, that must all be in the session's row. The start of an id matches too. */
  search?: string;
  /** An agent that was started with `lifesign run` shares its job's row, so it is of both kinds. */
  kind?: string;
  project?: string;
}

/** What the session's row says in any view, without the ages, which change by themselves. */
function searchedText(session: RowFields): string {
  const { prompt, command, project, branch } = session;
  const parts = [
    rowTitle(session),
    statusText(session),
    headline({ ...session, activitySince: null, quietSince: null }, 0),
    followUpText(session),
    ...rowTags(session),
    briefText(session)?.text,
    prompt,
    command && typedCommand(command),
    placeText(session),
    project,
    branch,
  ];
  return parts.join("\n").toLowerCase();
}

function matchesSearch(session: RowFields, search: string): boolean {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return true;
  const text = searchedText(session);
  const ids = [session.id, session.conversationId?.toLowerCase()];
  return words.every((word) => text.includes(word) || ids.some((id) => id?.startsWith(word)));
}

/** Whether a session passes every part of the filter. It looks at no other session, so it can run before a cap. */
export function matchesRow(session: RowFields, { view = "all", search = "", kind, project }: RowFilter): boolean {
  return (
    IN_VIEW[view](session) &&
    (!kind || session.kind === kind || (kind === "agent" && session.agent !== null)) &&
    (!project || session.project === project) &&
    matchesSearch(session, search)
  );
}

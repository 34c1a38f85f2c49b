import type { Session } from "@lifesign/client";
import { needsPerson, statusText } from "@lifesign/format";
import { appearanceOf } from "../parts/appearance.js";

/** The choices of the `show` parameter. */
export const VIEWS: { key: string; label: string; holds: (session: Session) => boolean }[] = [
  { key: "", label: "All", holds: () => true },
  { key: "needed", label: "Needs you", holds: needsPerson },
  { key: "live", label: "Live", holds: ({ state }) => state !== "ended" },
  { key: "ended", label: "Ended", holds: ({ state }) => state === "ended" },
  {
    key: "trouble",
    label: "Trouble",
    holds: ({ outcome }) => outcome !== null && appearanceOf(outcome).tone !== "quiet",
  },
];

export const NO_FILTERS = { q: "", show: "", kind: "", project: "" };

export function viewOf(query: URLSearchParams) {
  return VIEWS.find(({ key }) => key === (query.get("show") ?? ""));
}

function searchText(session: Session): string {
  const { id, name, agent, conversationId, prompt, command, project, node, activity } = session;
  const parts = [
    id,
    name,
    agent,
    conversationId,
    prompt,
    command?.join(" "),
    project,
    node,
    activity,
    statusText(session),
  ];
  return parts.join("\n").toLowerCase();
}

/** An agent that was started with `lifesign run` shares its job's row, so it is of both kinds. */
const isKind = (session: Session, kind: string) =>
  session.kind === kind || (kind === "agent" && session.agent !== null);

/** Applies every filter but the view, whose buttons count what is left. */
export function narrow(sessions: readonly Session[], query: URLSearchParams): Session[] {
  const words = (query.get("q") ?? "").toLowerCase().split(/\s+/).filter(Boolean);
  const kind = query.get("kind");
  const project = query.get("project");
  return sessions.filter(
    (session) =>
      (!kind || isKind(session, kind)) &&
      (!project || session.project === project) &&
      words.every((word) => searchText(session).includes(word)),
  );
}

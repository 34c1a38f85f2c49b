import type { RowQuery, SessionKind } from "@lifesign/client";
import { VIEWS } from "@lifesign/format";

export const KINDS: Record<SessionKind, string> = { agent: "Agents", job: "Jobs", tracked: "Tracked" };

export const NO_FILTERS = { q: "", show: "", kind: "", project: "" };

export type Filter = Omit<RowQuery, "all">;

/** The filter in the page's address. A view or a kind that does not exist filters nothing. */
export function filterOf(query: URLSearchParams): Filter {
  return {
    view: VIEWS.find((view) => view !== "all" && view === query.get("show")),
    search: query.get("q")?.trim() || undefined,
    kind: (Object.keys(KINDS) as SessionKind[]).find((kind) => kind === query.get("kind")),
    project: query.get("project") || undefined,
  };
}

export const isFiltering = (filter: Filter) => Object.values(filter).some(Boolean);

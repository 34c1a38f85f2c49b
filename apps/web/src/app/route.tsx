import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";

/** All that the page shows is named in the query, so any view can be bookmarked. An empty value is left out. */
export interface Route {
  query: URLSearchParams;
  /** Goes to another view, as a new entry in the history. */
  go: (changes: Changes) => void;
  /** Changes this view, as typing a search does. */
  amend: (changes: Changes) => void;
  href: (changes: Changes) => string;
}

type Changes = Partial<Record<"session" | "log" | "tab" | "find" | "q" | "show" | "kind" | "project" | "all", string>>;

function changed(search: string, changes: Changes): string {
  const query = new URLSearchParams(search);
  for (const [key, value] of Object.entries(changes)) {
    if (value) query.set(key, value);
    else query.delete(key);
  }
  return query.size > 0 ? `/?${query}` : "/";
}

/** The list's filters stay in a session's address, so that the way back leads to the same list. */
export const toSession = (id: string): Changes => ({ session: id, log: "", tab: "", find: "" });
export const toProjectLog = (project: string): Changes => ({ ...toSession(""), log: project });
export const TO_LIST = toSession("");

const RouteContext = createContext<Route | undefined>(undefined);

export function Router({ children }: { children: ComponentChildren }) {
  const [search, setSearch] = useState(location.search);
  useEffect(() => {
    const read = () => setSearch(location.search);
    addEventListener("popstate", read);
    return () => removeEventListener("popstate", read);
  }, []);
  const move = (method: "pushState" | "replaceState") => (changes: Changes) => {
    history[method](null, "", changed(location.search, changes));
    setSearch(location.search);
  };
  const route: Route = {
    query: new URLSearchParams(search),
    go: move("pushState"),
    amend: move("replaceState"),
    href: (changes) => changed(search, changes),
  };
  return <RouteContext value={route}>{children}</RouteContext>;
}

export function useRoute(): Route {
  const route = useContext(RouteContext);
  if (!route) throw new Error("useRoute needs a Router above it.");
  return route;
}

export function Link({ to, class: className, children }: { to: Changes; class?: string; children: ComponentChildren }) {
  const { go, href } = useRoute();
  const follow = (event: MouseEvent) => {
    if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(to);
  };
  return (
    <a href={href(to)} class={className} onClick={follow}>
      {children}
    </a>
  );
}

import { useLayoutEffect } from "preact/hooks";
// These are carried as data, since the daemon may be gone by the time that one is needed.
import neededIcon from "./icons/needed.svg?inline";
import staleIcon from "./icons/stale.svg?inline";

interface Tab {
  /** The subject for the tab's title, on a page other than the list. */
  subject?: string;
  needed?: number;
  stale?: boolean;
}

/** Puts the count of sessions that need a person in the tab's title and icon. A stale count is not shown. */
export function useTab({ subject, needed, stale }: Tab): void {
  const title = `${stale ? "(stale) " : needed ? `(${needed}) ` : ""}${subject ? `${subject} · ` : ""}lifesign`;
  const icon = stale ? staleIcon : needed ? neededIcon : "/icon.svg";
  useLayoutEffect(() => {
    document.title = title;
  }, [title]);
  useLayoutEffect(() => document.querySelector("link[rel=icon]")?.setAttribute("href", icon), [icon]);
}

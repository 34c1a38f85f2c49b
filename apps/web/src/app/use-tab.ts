import { useLayoutEffect } from "preact/hooks";

interface Tab {
  /** The subject for the tab's title, on a page other than the list. */
  subject?: string;
  needed?: number;
  stale?: boolean;
}

/** Puts the count of sessions that need a person in the tab's title and icon. A stale count is not shown. */
export function useTab({ subject, needed, stale }: Tab): void {
  const title = `${stale ? "(stale) " : needed ? `(${needed}) ` : ""}${subject ? `${subject} · ` : ""}lifesign`;
  const icon = stale ? "/icon-stale.svg" : needed ? "/icon-needed.svg" : "/icon.svg";
  useLayoutEffect(() => {
    document.title = title;
  }, [title]);
  useLayoutEffect(() => document.querySelector("link[rel=icon]")?.setAttribute("href", icon), [icon]);
}

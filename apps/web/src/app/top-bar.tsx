import type { ComponentChildren } from "preact";
import { NO_FILTERS } from "../list/filters.js";
import { Link, TO_LIST } from "./route.js";
import { Shortcuts } from "./shortcuts.js";
import { ThemeButton } from "./theme-button.js";

export function TopBar({ children }: { children?: ComponentChildren }) {
  return (
    <header class="top-bar">
      <Link to={{ ...TO_LIST, ...NO_FILTERS }} class="brand">
        <img src="/icon.svg" alt="" width="22" height="22" />
        lifesign
      </Link>
      {children}
      <Shortcuts />
      <ThemeButton />
    </header>
  );
}

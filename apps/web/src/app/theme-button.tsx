import { useLayoutEffect, useState } from "preact/hooks";
import { Icon } from "../parts/icon.js";

const KEY = "lifesign.theme";
const systemTheme = () => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");

/** Switches between light and dark. Choosing the system's theme goes back to following the system. */
export function ThemeButton() {
  const [chosen, setChosen] = useState(() => localStorage.getItem(KEY));
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = chosen ?? "";
    if (chosen) localStorage.setItem(KEY, chosen);
    else localStorage.removeItem(KEY);
  }, [chosen]);
  const toggle = () => {
    const next = (chosen ?? systemTheme()) === "dark" ? "light" : "dark";
    setChosen(next === systemTheme() ? null : next);
  };
  return (
    <button type="button" class="button plain" title="Switch theme" aria-label="Switch theme" onClick={toggle}>
      <Icon name="theme" />
    </button>
  );
}

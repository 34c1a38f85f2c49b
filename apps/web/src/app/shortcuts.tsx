import { useLayoutEffect, useState } from "preact/hooks";
import { Dialog } from "../parts/dialog.js";
import { Icon } from "../parts/icon.js";
import { TO_LIST, useRoute } from "./route.js";

const KEYS = {
  "/": "Search the list or the log",
  j: "Next session",
  k: "Previous session",
  Enter: "Open the session, or go to the next match",
  Esc: "Leave the search, or go back to the list",
  "?": "Show these keys",
};

function focusRow(step: 1 | -1): void {
  const links = [...document.querySelectorAll<HTMLElement>(".row-link")];
  const at = links.findIndex((link) => link.closest(".row")?.contains(document.activeElement));
  links[at < 0 ? 0 : at + step]?.focus();
}

/** The keyboard shortcuts, and the button that lists them. None of them changes a session. */
export function Shortcuts() {
  const { query, go } = useRoute();
  const [listed, setListed] = useState(false);

  useLayoutEffect(() => {
    const shortcuts: Record<string, () => void> = {
      "/": () => document.querySelector<HTMLElement>("input[type=search]")?.focus(),
      j: () => focusRow(1),
      k: () => focusRow(-1),
      Escape: () => (query.has("session") || query.has("log")) && go(TO_LIST),
      "?": () => setListed(true),
    };
    const onKey = (event: KeyboardEvent) => {
      const taken =
        event.target instanceof Element && event.target.closest("input:not([type=checkbox]), textarea, select, dialog");
      const shortcut = shortcuts[event.key];
      if (!shortcut || taken || event.metaKey || event.ctrlKey || event.altKey) return;
      event.preventDefault();
      shortcut();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [query, go]);

  return (
    <>
      <button
        type="button"
        class="button plain wide-only"
        title="Keyboard shortcuts"
        aria-label="Keyboard shortcuts"
        onClick={() => setListed(true)}
      >
        <Icon name="keyboard" />
      </button>
      {listed && (
        <Dialog title="Keyboard shortcuts" onClose={() => setListed(false)}>
          <dl class="fields">
            {Object.entries(KEYS).map(([key, meaning]) => (
              <div key={key}>
                <dt>
                  <kbd>{key}</kbd>
                </dt>
                <dd>{meaning}</dd>
              </div>
            ))}
          </dl>
          <div class="choices">
            <button type="submit" class="button">
              Close
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}

import type { ComponentChildren } from "preact";
import { Icon } from "./icon.js";

interface Props {
  tone?: "bad" | "attention";
  onDismiss: () => void;
  children: ComponentChildren;
}

/** One line about something that went wrong, which stays until it is dismissed. */
export function Problem({ tone = "bad", onDismiss, children }: Props) {
  return (
    <div class={`problem ${tone}`} role="alert">
      <Icon name="alert" />
      <p>{children}</p>
      <button type="button" class="button plain" aria-label="Dismiss" onClick={onDismiss}>
        <Icon name="close" />
      </button>
    </div>
  );
}
